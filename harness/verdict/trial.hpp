// One data set of a case: its inputs, its memory, and the verdict on what a kernel made of it.
#pragma once

#include <memory>
#include <vector>

#include "harness/verdict/examination.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

struct TrialSetup {
  const Problem& problem;
  const std::vector<OperandData>& data;
  const reference::DataSet& data_set;
  reference::Random random;
  size_t variant;    ///< See GuardedMemory.
  bool uses_stated;  ///< Stated values and ranges replace the data set's own.
};

std::unique_ptr<Trial> make_trial(const TrialSetup& setup, const reference::Oracle& oracle);

}  // namespace assay::harness
