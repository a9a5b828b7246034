// The verdict on an execution that reported a bad index or length, or should have.
#pragma once

#include <optional>

#include "harness/verdict/executor.hpp"

namespace assay::harness {

/// How the reported fault differs from the expected one, if it does.
std::optional<std::string> unexpected_fault(Status expected, const ExecutionReport& report);

/// After the expected fault the outputs may hold anything, but nothing else may have changed.
Verdict judge_data_fault(const Problem& problem, const std::vector<OperandData>& data,
                         Status expected, const ExecutionReport& report, const MemoryMap& memory,
                         const Images& before, const Images& after);

}  // namespace assay::harness
