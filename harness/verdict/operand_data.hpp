// What is stated of an operand beyond its description.
#pragma once

#include <cstdint>
#include <optional>

#include "assay/op.hpp"
#include "assay/verdict.hpp"
#include "reference/arrays/array.hpp"

namespace assay::harness {

struct OperandData {
  int64_t offset = 0;  ///< In elements, from an aligned address.
  /// For an input, the first trial's data. For an output, that trial's expected result.
  std::optional<reference::Array> values;
  std::optional<ValueRange> range;  ///< It holds in every trial.
  std::optional<bool> fixed;        ///< See is_fixed.
};

/// Whether an input's stated values hold in every trial. By default they do where no data set can
/// know which values are valid: for the integers of a user's op, and for indices or lengths whose
/// elements share their memory.
bool is_fixed(const Problem& problem, const Tensor& input, const OperandData& data);

}  // namespace assay::harness
