#include "tests/own_ops/matrix.hpp"

#include <utility>

#include "reference/numbers/number.hpp"

namespace assay::test {
namespace {

template <class Function>
Matrix zip(const Matrix& a, const Matrix& b, const Function& function) {
  Matrix result(std::max(a.rows, b.rows), std::max(a.columns, b.columns));
  for (int64_t row = 0; row < result.rows; ++row) {
    for (int64_t column = 0; column < result.columns; ++column) {
      result(row, column) = function(a(row, column), b(row, column));
    }
  }
  return result;
}

Matrix held(Matrix x) { return rounded(style.held, std::move(x)); }

float larger(float a, float b) { return a > b || std::isnan(a) ? a : b; }

float total(const float* terms, int64_t count) {
  if (style.order == Style::Order::pairwise && count > 8) {
    return total(terms, count / 2) + total(terms + count / 2, count - count / 2);
  }
  float so_far = 0;
  for (int64_t at = 0; at < count; ++at) so_far += terms[at];
  return so_far;
}

Matrix row_totals(const Matrix& x, float divisor) {
  return held(tabulate(x.rows, 1, [&](int64_t row, int64_t) {
    return total(&x.values[row * x.columns], x.columns) / divisor;
  }));
}

/// Adds the terms from `begin` to `end` of a row of the product to `sums`.
void add_terms(const float* a, const Matrix& b, int64_t begin, int64_t end,
               float* __restrict sums) {
  if (style.order == Style::Order::pairwise && end - begin > 32) {
    std::vector<float> second(b.columns);
    add_terms(a, b, begin, (begin + end) / 2, sums);
    add_terms(a, b, (begin + end) / 2, end, second.data());
    for (int64_t at = 0; at < b.columns; ++at) sums[at] += second[at];
    return;
  }
  for (; begin < end; ++begin) {
    const float* terms = &b.values[begin * b.columns];
    for (int64_t at = 0; at < b.columns; ++at) sums[at] += a[begin] * terms[at];
  }
}

}  // namespace

Matrix operator+(const Matrix& a, const Matrix& b) { return held(zip(a, b, std::plus<>())); }
Matrix operator-(const Matrix& a, const Matrix& b) { return held(zip(a, b, std::minus<>())); }
Matrix operator*(const Matrix& a, const Matrix& b) { return held(zip(a, b, std::multiplies<>())); }
Matrix operator/(const Matrix& a, const Matrix& b) { return held(zip(a, b, std::divides<>())); }

Matrix each(float (*function)(float), const Matrix& x) {
  return held(zip(x, 0, [=](float value, float) { return function(value); }));
}

Matrix sum(const Matrix& x) { return row_totals(x, 1); }
Matrix mean(const Matrix& x) { return row_totals(x, static_cast<float>(x.columns)); }

Matrix running_sum(const Matrix& x) {
  Matrix sums = x;
  if (style.order == Style::Order::left_to_right) {
    for (int64_t row = 0; row < x.rows; ++row) {
      for (int64_t at = 1; at < x.columns; ++at) sums(row, at) += sums(row, at - 1);
    }
    return held(sums);
  }
  for (int64_t reach = 1; reach < x.columns; reach *= 2) {
    for (int64_t row = 0; row < x.rows; ++row) {
      for (int64_t at = x.columns - 1; at >= reach; --at) sums(row, at) += sums(row, at - reach);
    }
  }
  return held(sums);
}

Matrix matmul(const Matrix& a, const Matrix& b, float scale) {
  Matrix product(a.rows, b.columns);
  for (int64_t row = 0; row < a.rows; ++row)
    add_terms(&a.values[row * a.columns], b, 0, a.columns, &product(row, 0));
  for (float& value : product.values) value *= scale;
  return held(product);
}

Matrix max(const Matrix& x) {
  return tabulate(x.rows, 1, [&](int64_t row, int64_t) {
    float best = x(row, 0);
    for (int64_t at = 1; at < x.columns; ++at) best = larger(best, x(row, at));
    return best;
  });
}
Matrix max(const Matrix& a, const Matrix& b) { return zip(a, b, larger); }

Matrix where(const Matrix& condition, const Matrix& a, const Matrix& b) {
  return tabulate(
      std::max({condition.rows, a.rows, b.rows}),
      std::max({condition.columns, a.columns, b.columns}),
      [&](int64_t row, int64_t at) { return condition(row, at) != 0 ? a(row, at) : b(row, at); });
}

Matrix transposed(const Matrix& x) {
  return tabulate(x.columns, x.rows, [&](int64_t row, int64_t at) { return x(at, row); });
}

Matrix reshaped(Matrix x, int64_t rows) {
  x.columns = std::ssize(x.values) / rows;
  x.rows = rows;
  return x;
}

Matrix columns(const Matrix& x, int64_t begin, int64_t end) {
  return tabulate(x.rows, std::min(end, x.columns) - begin,
                  [&](int64_t row, int64_t at) { return x(row, begin + at); });
}

Matrix rows(const Matrix& x, int64_t begin, int64_t end) {
  return tabulate(std::min(end, x.rows) - begin, x.columns,
                  [&](int64_t row, int64_t at) { return x(begin + row, at); });
}

Matrix beside(const Matrix& left, const Matrix& right) {
  return tabulate(left.rows, left.columns + right.columns, [&](int64_t row, int64_t at) {
    return at < left.columns ? left(row, at) : right(row, at - left.columns);
  });
}

Matrix tabulate(int64_t rows, int64_t columns, const std::function<float(int64_t, int64_t)>& at) {
  Matrix table(rows, columns);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < columns; ++column) table(row, column) = at(row, column);
  }
  return table;
}

Matrix rounded(DType dtype, Matrix x) {
  if (dtype == DType::f32) return x;
  for (float& value : x.values) value = static_cast<float>(reference::nearest_float(dtype, value));
  return x;
}

Matrix in_f32(const std::function<Matrix()>& work) {
  const DType outside = std::exchange(style.held, DType::f32);
  const Matrix result = work();
  style.held = outside;
  return held(result);
}

std::pair<Matrix, Matrix> welford(const Matrix& x) {
  Matrix means(x.rows, 1), variances(x.rows, 1);
  for (int64_t row = 0; row < x.rows; ++row) {
    float so_far = 0, squares = 0;
    for (int64_t at = 0; at < x.columns; ++at) {
      const float step = x(row, at) - so_far;
      so_far += step / static_cast<float>(at + 1);
      squares += step * (x(row, at) - so_far);
    }
    means(row, 0) = so_far;
    variances(row, 0) = squares / static_cast<float>(x.columns);
  }
  return {held(means), held(variances)};
}

Matrix narrow_sum(const Matrix& x, DType dtype, int64_t terms) {
  return tabulate(x.rows, 1, [&](int64_t row, int64_t) {
    double so_far = 0;
    for (int64_t at = 0; at < x.columns; at += terms) {
      const float part = total(&x.values[row * x.columns + at], std::min(terms, x.columns - at));
      so_far = reference::nearest_float(dtype, so_far + reference::nearest_float(dtype, part));
    }
    return static_cast<float>(so_far);
  });
}

Matrix tf32(Matrix x) {
  for (float& value : x.values)
    value = std::bit_cast<float>(std::bit_cast<uint32_t>(value) >> 13 << 13);
  return x;
}

}  // namespace assay::test
