// The verdict on an execution in which a kernel recorded a fault, or should have.
#pragma once

#include "harness/spec/case.hpp"
#include "harness/worker/protocol.hpp"

namespace assay::harness {

/// After a fault the outputs are unspecified, and nothing else may have changed.
Judgement judge_fault(const Case& spec_case, const request::Execute::Reply& reply,
                      const MemoryMap& memory, const Images& before, const Images& after);

}  // namespace assay::harness
