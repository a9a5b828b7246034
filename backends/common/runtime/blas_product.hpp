// A matmul in the terms of BLAS libraries: column-major matrices, with one stride between batches.
#pragma once

#include <cstdint>
#include <optional>

#include "assay/problem.hpp"

namespace assay::backend {

struct BlasMatrix {
  size_t operand = 0;
  bool transposed = false;
  int64_t leading = 0;  ///< Strides are in elements.
  int64_t batch_stride = 0;
};

/// y[m, n] = a[m, k] * b[k, n], where y is never transposed. A row-major result is computed as
/// its transpose, so `a` and `b` may be the problem's the other way round.
struct BlasProduct {
  int64_t m = 0;
  int64_t n = 0;
  int64_t k = 0;
  int64_t batches = 1;
  BlasMatrix a;
  BlasMatrix b;
  BlasMatrix y;
  std::optional<size_t> row_bias;         ///< The operand, if it is m contiguous values.
  std::optional<BlasMatrix> matrix_bias;  ///< Any other bias. It is never transposed.
};

/// Nothing unless the problem is a matmul, scaled or not, whose operands are not empty or
/// quantized, and lie as BLAS can describe.
std::optional<BlasProduct> as_blas_product(const Problem& problem);

}  // namespace assay::backend
