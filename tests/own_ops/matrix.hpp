// A small eager tensor library in f32, for writing kernels that round as real ones do.
#pragma once

#include <functional>
#include <vector>

#include "assay/dtype.hpp"

namespace assay::test {

/// How the operations below compute, on this thread.
struct Style {
  DType held = DType::f32;  ///< Every result is rounded to it.
  enum class Order { left_to_right, pairwise } order = Order::left_to_right;
};
inline thread_local Style style;

/// Row-major. An axis of one element broadcasts.
struct Matrix {
  Matrix(float scalar = 0) : values{scalar} {}  // NOLINT: scalars mix with matrices.
  Matrix(int64_t height, int64_t width) : rows(height), columns(width), values(height * width) {}

  float& operator()(int64_t row, int64_t column) { return values[row * columns + column]; }
  float operator()(int64_t row, int64_t column) const {
    return values[(rows == 1 ? 0 : row) * columns + (columns == 1 ? 0 : column)];
  }

  int64_t rows = 1, columns = 1;
  std::vector<float> values;
};

// These round their results.
Matrix operator+(const Matrix& a, const Matrix& b);
Matrix operator-(const Matrix& a, const Matrix& b);
Matrix operator*(const Matrix& a, const Matrix& b);
Matrix operator/(const Matrix& a, const Matrix& b);
Matrix each(float (*function)(float), const Matrix& x);
/// Along rows, in f32. The mean divides before it rounds.
Matrix sum(const Matrix& x);
Matrix mean(const Matrix& x);
Matrix running_sum(const Matrix& x);
/// `scale` applies before the rounding.
Matrix matmul(const Matrix& a, const Matrix& b, float scale = 1);

// These keep NaN, and round nothing.
Matrix max(const Matrix& x);
Matrix max(const Matrix& a, const Matrix& b);
Matrix where(const Matrix& condition, const Matrix& a, const Matrix& b);
Matrix transposed(const Matrix& x);
Matrix reshaped(Matrix x, int64_t rows);
Matrix columns(const Matrix& x, int64_t begin, int64_t end);
Matrix rows(const Matrix& x, int64_t begin, int64_t end);
Matrix beside(const Matrix& left, const Matrix& right);
Matrix tabulate(int64_t rows, int64_t columns, const std::function<float(int64_t, int64_t)>& at);

Matrix rounded(DType dtype, Matrix x);
/// As one library kernel does: all of `work` in f32, and its result rounded.
Matrix in_f32(const std::function<Matrix()>& work);

/// A running mean, and the variance about it, of each row.
std::pair<Matrix, Matrix> welford(const Matrix& x);
/// Along rows, with the total rounded to `dtype` after every `terms` terms.
Matrix narrow_sum(const Matrix& x, DType dtype, int64_t terms = 1);
/// Cuts each element to 11 significant bits.
Matrix tf32(Matrix x);

}  // namespace assay::test
