// The errors that a right attention kernel may make. docs/ops/attention.md gives the reasoning.
#pragma once

#include "reference/attention/heads.hpp"
#include "reference/products/bound.hpp"

namespace assay::reference::attention {

inline constexpr double f32_roundoff = format_of(DType::f32).roundoff;
inline constexpr double f32_max = format_of(DType::f32).max;

/// Of the finite elements in some rows of an input.
struct RowSurvey {
  double largest = 0;
  double largest_subnormal = 0;
  /// The greatest norm of a row. The product of two such limits the spread of their dot product.
  double norm = 0;
  double sum = 0, magnitudes = 0;
  bool has_non_finite = false;

  void merge(const RowSurvey& other);
};

/// What the scores of one query, or of many, are made from.
struct ScoreSizes {
  RowSurvey q, k;
  double product = 0;  ///< The largest scaled product.
  double origin = 0;   ///< The magnitude of what is subtracted from the scores.
};

/// Of the sums in one row of an output.
struct RowBound {
  RoundingBound of_sum;
  double by_spread = 0, by_value = 0, absolute = 0;
  double reach = infinity;  ///< No right result is larger.
  AlsoAccepts also_accepts = AlsoAccepts::none;
  double largest_term = 0;

  double operator()(double value, double spread) const {
    const double size = std::abs(value);
    const double sum = of_sum({size, spread}) + by_spread * spread + by_value * size + absolute;
    return sum < size + reach ? sum : size + reach;
  }
};

class ErrorModel {
 public:
  ErrorModel(const Problem& problem, DataKind kind);

  DataKind kind() const { return kind_; }
  RowSurvey survey(const Heads& heads, std::string_view input, int64_t head, Span rows) const;

  /// On the product of a row of each, of at most this magnitude.
  double dot_error(const RowSurvey& a, const RowSurvey& b, int64_t depth, double magnitude,
                   const Contract& contract) const;
  /// On the logarithm of any weight.
  double score_error(const ScoreSizes& sizes, const Contract& contract) const;
  /// What as many rescalings of an online softmax add to that.
  double rescaling_error(double terms) const;

  /// On a sum of so many rows of `factors`, whose weights each have the error `in_logarithm`, and
  /// may then be rounded to the operands' type so many times.
  RowBound weighted_sum(double terms, const RowSurvey& factors, double in_logarithm, int roundings,
                        const Contract& contract) const;
  /// The relative error of a sum of terms of one sign, which may all round one way.
  static double drift(double terms, const Contract& contract);
  /// Of rounding a weight to the operands' type; 0 in f32.
  double weight_roundoff() const;
  /// What a tiny weight may lose in that.
  double weight_underflow() const;
  /// What a sum may lose if each of its weights loses 1.
  double underflow_reach(double terms, const RowSurvey& factors) const;

 private:
  DataKind kind_;
  DType element_;
  int64_t head_size_;
  double scale_, softcap_;
};

}  // namespace assay::reference::attention
