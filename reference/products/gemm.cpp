#include "reference/products/gemm.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "reference/numbers/eigen_kernels.hpp"

namespace assay::reference {
namespace {

template <class Scalar>
struct MatrixView {
  const Scalar* data;
  int64_t rows, columns;  ///< As it is stored.
  int64_t pitch;
  bool is_transposed;

  int64_t row_step() const { return is_transposed ? 1 : pitch; }
  int64_t column_step() const { return is_transposed ? pitch : 1; }
};

template <class Scalar>
struct MatrixEntry {
  int64_t row, column;
  Scalar value;
};

/// The entries that are not 0, if they are few.
template <class Scalar>
std::optional<std::vector<MatrixEntry<Scalar>>> few_entries(const MatrixView<Scalar>& matrix) {
  std::vector<MatrixEntry<Scalar>> entries;
  for (int64_t row = 0; row < matrix.rows; ++row) {
    for (int64_t column = 0; column < matrix.columns; ++column) {
      const Scalar value = matrix.data[row * matrix.pitch + column];
      if (value == 0) continue;
      if (std::ssize(entries) > 16 + (row * matrix.columns + column) / 32) return std::nullopt;
      entries.push_back(matrix.is_transposed ? MatrixEntry<Scalar>{column, row, value}
                                             : MatrixEntry<Scalar>{row, column, value});
    }
  }
  return entries;
}

template <class Scalar>
bool is_all_finite(const MatrixView<Scalar>& matrix) {
  for (int64_t row = 0; row < matrix.rows; ++row) {
    const Scalar* values = matrix.data + row * matrix.pitch;
    int non_finite = 0;
    for (int64_t at = 0; at < matrix.columns; ++at) non_finite |= std::isfinite(values[at]) ? 0 : 1;
    if (non_finite != 0) return false;
  }
  return true;
}

/// Probes and counts of non-finite weights have a factor of nearly all zeros, whose terms need not
/// be added unless they make NaN. Returns whether this was such a product.
template <class Scalar>
bool multiply_add_sparse(const Gemm<Scalar>& gemm) {
  const auto [m, n, k, a_data, a_pitch, b_data, b_pitch, c, c_pitch, transposed] = gemm;
  if (std::min({m, n, k}) < 32) return false;
  const bool turns_a = transposed == Transposed::a;
  const bool turns_b = transposed == Transposed::b;
  const MatrixView<Scalar> a{a_data, turns_a ? k : m, turns_a ? m : k, a_pitch, turns_a};
  const MatrixView<Scalar> b{b_data, turns_b ? n : k, turns_b ? k : n, b_pitch, turns_b};
  if (const auto entries = few_entries(a); entries && is_all_finite(b)) {
    for (const auto [row, depth, value] : *entries) {
      const Scalar* terms = b.data + depth * b.row_step();
      for (int64_t at = 0; at < n; ++at)
        c[row * c_pitch + at] += value * terms[at * b.column_step()];
    }
    return true;
  }
  const auto entries = few_entries(b);
  if (!entries || !is_all_finite(a)) return false;
  for (int64_t row = 0; row < m; ++row) {
    for (const auto [depth, column, value] : *entries) {
      c[row * c_pitch + column] += a.data[row * a.row_step() + depth * a.column_step()] * value;
    }
  }
  return true;
}

}  // namespace

void multiply_add(const Gemm<float>& gemm) {
  if (!multiply_add_sparse(gemm)) fastest_kernels().multiply_add_floats(gemm);
}
void multiply_add(const Gemm<double>& gemm) {
  if (!multiply_add_sparse(gemm)) fastest_kernels().multiply_add_doubles(gemm);
}
void multiply_add(const Gemm<long double>& gemm) {
  portable_kernels.multiply_add_long_doubles(gemm);
}

}  // namespace assay::reference
