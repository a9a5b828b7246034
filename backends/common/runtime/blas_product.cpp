#include "backends/common/runtime/blas_product.hpp"

#include <utility>

#include "assay/ops/matmul.hpp"

namespace assay::backend {
namespace {

struct StridedMatrices {
  size_t operand;
  int64_t rows;
  int64_t columns;
  int64_t row_stride;
  int64_t column_stride;
  int64_t batch_stride;

  void transpose() {
    std::swap(rows, columns);
    std::swap(row_stride, column_stride);
  }
  bool is_column_major() const {
    return (rows == 1 || row_stride == 1) && (columns == 1 || column_stride >= rows);
  }
};

/// Broadcasts an operand to [batch..., rows, columns]. Nothing if its batch axes do not merge.
std::optional<StridedMatrices> matrices_of(const Problem& problem, std::string_view name,
                                           const Dims& batch, int64_t rows, int64_t columns) {
  const Tensor& tensor = problem[name];
  if (tensor.element_count() == 0 || tensor.quantization) return std::nullopt;
  const auto stride_from_end = [&](size_t distance) {
    const int axis = tensor.rank() - static_cast<int>(distance);
    return axis < 0 || tensor.shape[axis] == 1 ? 0 : tensor.strides[axis];
  };
  int64_t batch_stride = 0;
  int64_t merged = 1;
  for (size_t distance = 1; distance <= batch.size(); ++distance) {
    const int64_t extent = batch[batch.size() - distance];
    if (extent == 1) continue;
    const int64_t stride = stride_from_end(distance + 2);
    if (merged == 1) batch_stride = stride;
    if (stride != batch_stride * merged) return std::nullopt;
    merged *= extent;
  }
  return StridedMatrices{problem.index_of(name), rows,        columns, stride_from_end(2),
                         stride_from_end(1),     batch_stride};
}

std::optional<BlasMatrix> as_blas_matrix(StridedMatrices matrices) {
  const bool transposed = !matrices.is_column_major();
  if (transposed) matrices.transpose();
  if (!matrices.is_column_major()) return std::nullopt;
  const int64_t leading = matrices.columns == 1 ? matrices.rows : matrices.column_stride;
  return BlasMatrix{matrices.operand, transposed, leading, matrices.batch_stride};
}

bool is_one_column(const StridedMatrices& bias) {
  return (bias.rows == 1 || bias.row_stride == 1) && bias.column_stride == 0 &&
         bias.batch_stride == 0;
}

}  // namespace

std::optional<BlasProduct> as_blas_product(const Problem& problem) {
  if (problem.op != "matmul" && problem.op != "scaled_matmul") return std::nullopt;
  const auto [batch, m, n, k] = matmul_geometry(problem);
  auto a = matrices_of(problem, "a", batch, m, k);
  auto b = matrices_of(problem, "b", batch, k, n);
  auto y = matrices_of(problem, "y", batch, m, n);
  if (!a || !b || !y) return std::nullopt;

  const bool swapped = !y->is_column_major() || (m == 1 && y->column_stride == 1);
  if (swapped) {
    std::swap(*a, *b);
    for (StridedMatrices* matrices : {&*a, &*b, &*y}) matrices->transpose();
  }
  const auto blas_a = as_blas_matrix(*a);
  const auto blas_b = as_blas_matrix(*b);
  const auto blas_y = as_blas_matrix(*y);
  if (!blas_a || !blas_b || !blas_y || blas_y->transposed) return std::nullopt;
  BlasProduct result{y->rows, y->columns, k, product(batch), *blas_a, *blas_b, *blas_y};
  if (problem.find("bias") == nullptr) return result;

  auto bias = matrices_of(problem, "bias", batch, m, n);
  if (!bias) return std::nullopt;
  if (swapped) bias->transpose();
  if (is_one_column(*bias)) {
    result.row_bias = bias->operand;
  } else if (bias->is_column_major()) {
    result.matrix_bias = as_blas_matrix(*bias);
  } else {
    return std::nullopt;
  }
  return result;
}

}  // namespace assay::backend
