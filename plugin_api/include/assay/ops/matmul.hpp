// The geometry of a batched matrix product.
#pragma once

#include <cstdint>

#include "assay/problem.hpp"

namespace assay {

/// y[batch..., m, n] sums a[..., m, k] * b[..., k, n] over k.
struct MatmulGeometry {
  Dims batch;  ///< After broadcasting.
  int64_t m = 0;
  int64_t n = 0;
  int64_t k = 0;

  Dims output_shape() const;
};

/// Refuses an impossible one.
MatmulGeometry matmul_geometry(const Problem& problem);

}  // namespace assay
