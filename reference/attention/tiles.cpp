#include "reference/attention/tiles.hpp"

#include "reference/arrays/vector_code.hpp"
#include "reference/numbers/exponentials.hpp"

namespace assay::reference::attention {
namespace {

ASSAY_VECTOR_CODE void scale_all(std::span<double> values, double factor) {
  for (double& value : values) value *= factor;
}

ASSAY_VECTOR_CODE void to_spread_terms(std::span<double> values, bool squares) {
  for (double& value : values) value = squares ? value * value : std::abs(value);
}

}  // namespace

Tile dot_products(Span queries, const Matrix& of_queries, Span keys, const Matrix& of_keys) {
  Tile tile{queries, keys, Matrix(queries.size() * keys.size())};
  const int64_t depth = std::ssize(of_queries) / queries.size();
  multiply_add(Gemm<double>{queries.size(), keys.size(), depth, of_queries.data(), depth,
                            of_keys.data(), depth, tile.values.data(), keys.size(), Transposed::b});
  return tile;
}

void make_scores(const Heads& heads, int64_t head, Tile& products, std::span<double> largest,
                 Tile* gradients) {
  const double softcap = heads.problem.attribute<double>("softcap");
  scale_all(products.values, heads.problem.attribute<double>("scale"));
  for (int64_t row = 0; row < products.queries.size(); ++row) {
    const int64_t query = products.queries.first + row;
    const Span kept =
        heads.keys_of(heads.key_head_of(head), {query, query + 1}).within(products.keys);
    const int64_t before = kept.first - products.keys.first;
    const std::span<double> all = products.row(row);
    const std::span<double> scores = all.subspan(before, kept.size());
    std::ranges::fill(all.first(before), -infinity);
    std::ranges::fill(all.subspan(before + kept.size()), -infinity);
    largest[row] = std::max(largest[row], largest_finite(scores));
    for (int64_t at = 0; softcap != 0 && at < kept.size(); ++at) {
      const double ratio = std::tanh(scores[at] / softcap);
      scores[at] = softcap * ratio;
      if (gradients != nullptr) gradients->row(row)[before + at] *= (1 - ratio) * (1 + ratio);
    }
    heads.apply_mask(head, query, kept, scores.data());
  }
}

ASSAY_VECTOR_CODE double greatest_of(std::span<const double> values) {
  double greatest = -infinity;
  const size_t length = values.size();
#pragma omp simd reduction(max : greatest)
  for (size_t at = 0; at < length; ++at) {
    const double number = std::isnan(values[at]) ? -infinity : values[at];
    greatest = number > greatest ? number : greatest;
  }
  return greatest;
}

ASSAY_VECTOR_CODE double largest_finite(std::span<const double> values) {
  double largest = 0;
  const size_t length = values.size();
#pragma omp simd reduction(max : largest)
  for (size_t at = 0; at < length; ++at) {
    const double size = std::abs(values[at]) < infinity ? std::abs(values[at]) : 0;
    largest = size > largest ? size : largest;
  }
  return largest;
}

ASSAY_VECTOR_CODE void make_weights(std::span<double> scores, double origin) {
  constexpr double least = -111;  // 2^-160.
  for (double& score : scores) score = score - origin < least ? -infinity : score - origin;
  exponentials(scores.data(), std::ssize(scores));
}

ASSAY_VECTOR_CODE void subtract_from(std::span<double> values, double amount) {
  const double noise = 0x1p-36 * std::abs(amount);
  for (double& value : values) value = std::abs(value - amount) < noise ? 0 : value - amount;
}

ASSAY_VECTOR_CODE double weigh(std::span<double> values, std::span<const double> weights) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t at = 0; at < values.size(); ++at) {
    values[at] *= weights[at];
    sum += values[at];
  }
  return sum;
}

ASSAY_VECTOR_CODE void add_to_columns(std::span<const double> weights, double repeats,
                                      double factor, std::span<double> counts,
                                      std::span<double> sums, std::span<double> scaled) {
#pragma omp simd
  for (size_t at = 0; at < weights.size(); ++at) {
    counts[at] += weights[at] != 0 ? repeats : 0;
    sums[at] += repeats * weights[at];
    scaled[at] += repeats * factor * weights[at];
  }
}

ASSAY_VECTOR_CODE void WeightTotals::add(std::span<const double> weights) {
  double more_count = 0, more_sum = 0, more_squares = 0;
  const size_t length = weights.size();
#pragma omp simd reduction(+ : more_count, more_sum, more_squares)
  for (size_t at = 0; at < length; ++at) {
    more_count += weights[at] != 0 ? 1.0 : 0.0;
    more_sum += weights[at];
    more_squares += weights[at] * weights[at];
  }
  count += more_count;
  sum += more_sum;
  squares += more_squares;
}

void SumBlock::add(Tile weights, Transposed transposed, Matrix factors, double repeats) {
  const int64_t depth = (transposed == Transposed::a ? weights.queries : weights.keys).size();
  const auto add_to = [&](Matrix& totals) {
    multiply_add(Gemm<double>{rows_, width_, depth, weights.values.data(), weights.keys.size(),
                              factors.data(), width_, totals.data(), width_, transposed});
  };
  if (repeats != 1) scale_all(factors, repeats);
  add_to(sums_);
  // No trial is exact, so whoever says so wants no bounds.
  if (kind_ == DataKind::exact) return;
  to_spread_terms(weights.values, kind_ == DataKind::random);
  to_spread_terms(factors, kind_ == DataKind::random);
  add_to(spreads_);
}

double SumBlock::spread(int64_t row, int64_t column) const {
  const double total = spreads_[row * width_ + column];
  return kind_ == DataKind::random ? std::sqrt(total) : total;
}

}  // namespace assay::reference::attention
