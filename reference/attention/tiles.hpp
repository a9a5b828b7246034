// The arithmetic on pairs of a query and a key, a tile at a time. Nothing holds all pairs of a
// head.
#pragma once

#include <span>

#include "reference/attention/heads.hpp"
#include "reference/products/gemm.hpp"

namespace assay::reference::attention {

/// Long enough for a fast product, and short enough that little lies outside a causal band.
inline constexpr int64_t tile_length = 128;

/// A number for each pair, with a row for each query.
struct Tile {
  Span queries, keys;
  Matrix values;

  std::span<double> row(int64_t at) {
    return {values.data() + at * keys.size(), size_t(keys.size())};
  }
};

/// Each row of `of_queries` times each row of `of_keys`.
Tile dot_products(Span queries, const Matrix& of_queries, Span keys, const Matrix& of_keys);

/// Turns a head's products into scores, which are -inf where masked. Each query's entry of
/// `largest` is raised to its largest finite scaled product. If given, `gradients` are multiplied
/// by the slope of the softcap.
void make_scores(const Heads& heads, int64_t head, Tile& products, std::span<double> largest,
                 Tile* gradients = nullptr);

/// Passes over NaN.
double greatest_of(std::span<const double> values);
double largest_finite(std::span<const double> values);

/// exp(score - origin), but 0 where that is too small for f32 by far.
void make_weights(std::span<double> scores, double origin);

/// Where the difference is only double's own rounding, as for a query's only key, it is 0.
void subtract_from(std::span<double> values, double amount);

/// Multiplies each value by its weight, and returns the sum.
double weigh(std::span<double> values, std::span<const double> weights);

/// Adds a row of weights, `repeats` times, to each column's count of weights that are not 0, to
/// their sum, and to their sum times `factor`.
void add_to_columns(std::span<const double> weights, double repeats, double factor,
                    std::span<double> counts, std::span<double> sums, std::span<double> scaled);

struct WeightTotals {
  double count = 0;  ///< Of weights that are not 0.
  double sum = 0;
  double squares = 0;

  void add(std::span<const double> weights);
};

/// Rows of sums of weighted rows, and the spread of each sum's terms: their root sum of squares on
/// random data, and else their sum of magnitudes.
class SumBlock {
 public:
  SumBlock(int64_t rows, int64_t width, DataKind kind)
      : rows_(rows), width_(width), kind_(kind), sums_(rows * width), spreads_(rows * width) {}

  /// Adds weights @ factors, or with Transposed::a the same for keys in place of queries, as if
  /// each term came so many times.
  void add(Tile weights, Transposed transposed, Matrix factors, double repeats = 1);

  double& sum(int64_t row, int64_t column) { return sums_[row * width_ + column]; }
  double spread(int64_t row, int64_t column) const;

 private:
  int64_t rows_, width_;
  DataKind kind_;
  Matrix sums_, spreads_;
};

}  // namespace assay::reference::attention
