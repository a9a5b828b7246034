// Data within a stated range.
#pragma once

#include "assay/verdict.hpp"
#include "reference/arrays/array.hpp"
#include "reference/data/random.hpp"

namespace assay::harness {

/// Uniform over the range.
reference::Array draw_from_range(const Tensor& input, ValueRange range,
                                 const reference::Random& random);

enum class Fit { unchanged, scaled, rearranged };

/// Brings generated values into the range, and keeps what it can of their design: it scales floats
/// down by a power of two, then flips signs, and draws anew only what is still outside.
Fit fit_to_range(reference::Array& values, ValueRange range, const reference::Random& random);

/// Whether draws from it differ enough for their rounding errors to be independent.
bool is_wide(ValueRange range);

}  // namespace assay::harness
