// The type of a problem's data, as opposed to that of its indices or conditions.
#pragma once

#include "assay/problem.hpp"

namespace assay::harness {

/// False for an input that the op takes as indices, lengths or a condition.
bool is_data_input(const Problem& problem, size_t input);

/// The first input that is data, or else the first output.
const Tensor& data_operand(const Problem& problem);

}  // namespace assay::harness
