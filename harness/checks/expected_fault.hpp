// The verdict on an execution in which a kernel recorded a fault, or should have.
#pragma once

#include "harness/cases/case.hpp"
#include "harness/executor/protocol.hpp"

namespace assay::harness {

/// What is wrong with the fault that an execution reported, or with its silence; or nothing.
std::optional<std::string> wrong_fault(Status expected, const request::Execute::Reply& reply);

/// After a fault the outputs are unspecified, and nothing else may have changed.
Judgement judge_fault(const Case& spec_case, const request::Execute::Reply& reply,
                      const MemoryMap& memory, const Images& before, const Images& after);

}  // namespace assay::harness
