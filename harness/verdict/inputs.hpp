// The input values of a trial: a data set's, but for what is stated.
#pragma once

#include <vector>

#include "harness/verdict/operand_data.hpp"
#include "harness/verdict/range.hpp"
#include "reference/oracle.hpp"

namespace assay::harness {

struct InputSource {
  const Problem& problem;
  const std::vector<OperandData>& data;
  const reference::DataSet& data_set;
  reference::Random random;
  /// Whether this is the trial of what is stated: all values, and uniform draws from each range.
  bool is_stated = false;

  bool takes_values(size_t input) const;
};

struct TrialInputs {
  reference::Inputs values;
  reference::DataKind kind;  ///< The data set's, or what stated data leaves of it.
  bool was_fitted = false;   ///< Whether a range changed the data set's values.
};

/// Elements that share an address, within an input or between aliases, get the same value.
TrialInputs make_inputs(const InputSource& source);

}  // namespace assay::harness
