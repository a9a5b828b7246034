// cast and copy where x or y has 4-bit elements, which no Map can address.
#pragma once

#include "backends/common/elementwise/map.hpp"

namespace assay::backend {

inline bool has_packed_operand(const Problem& problem) {
  return is_packed(problem["x"].dtype) || is_packed(problem["y"].dtype);
}

/// The algorithms `vectorised`, if strides and alignment allow, and `strided`. `converted` is the
/// stored y, as an expression of the element `stored` of x and the `real` named `alpha`.
std::vector<Recipe> packed_recipes(const Planning& planning, const std::string& converted,
                                   DType real = DType::f32, double alpha = 1);

}  // namespace assay::backend
