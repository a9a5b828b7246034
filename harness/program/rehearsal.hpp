// A program run by the reference alone, before any backend sees it.
#pragma once

#include <optional>
#include <string>

#include "harness/program/tensor_memory.hpp"
#include "harness/spec/case.hpp"

namespace assay::harness {

struct Rehearsal {
  /// Generated weights are scaled so that the step that first reads them keeps to a healthy range.
  TensorMemory inputs;
  std::optional<size_t> faulting_step;  ///< The first that meets a bad index or length.
  std::string disagreement;             ///< Between a stated result and the reference, if any.
};

Rehearsal rehearse(const Case& program, const reference::Random& random);

}  // namespace assay::harness
