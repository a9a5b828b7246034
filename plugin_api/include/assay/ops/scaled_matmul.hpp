// The geometry of a product whose factors have scales.
#pragma once

#include <cstdint>

#include "assay/algorithm.hpp"

namespace assay {

/// Hopper's fp8 products, with the longest partial sums that `math: strict` allows.
inline constexpr Contract fp8_partial_sums{.partial_sum_bits = 14, .partial_sum_terms = 128};

/// The elements of a factor that share one scale. Neither extent is 0, or more than the factor has.
struct ScaleBlock {
  int64_t rows = 1;
  int64_t columns = 1;

  bool operator==(const ScaleBlock&) const = default;
};

/// a is [m, k] and b is [k, n]. A factor with no scale is one block.
struct ScaledMatmulGeometry {
  int64_t m = 0;
  int64_t n = 0;
  int64_t k = 0;
  ScaleBlock a_block;  ///< Element [i, j] has the scale [i / rows, j / columns].
  ScaleBlock b_block;  ///< For both `b_scale` and `b_zero`.
};

/// Refuses an impossible one.
ScaledMatmulGeometry scaled_matmul_geometry(const Problem& problem);

}  // namespace assay
