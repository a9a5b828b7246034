// A dry run: a program evaluated by the reference alone, before any backend sees it.
#pragma once

#include <optional>
#include <string>

#include "harness/cases/case.hpp"
#include "harness/checks/program/tensor_memory.hpp"

namespace assay::harness {

struct DryRun {
  /// Generated weights are scaled so that the step that first reads them keeps to a healthy range.
  TensorMemory inputs;
  std::optional<size_t> faulting_step;  ///< The first that meets a bad index or length.
  std::string disagreement;             ///< Between a stated result and the reference, if any.
};

DryRun run_on_reference(const Case& program, const reference::Random& random);

}  // namespace assay::harness
