#include "reference/attention/errors.hpp"

#include "reference/arrays/vector_code.hpp"
#include "reference/attention/tiles.hpp"
#include "reference/bounds/function_error.hpp"

namespace assay::reference::attention {
namespace {

/// Where rows or columns share an address, terms are equal and so are their roundings.
DataKind kind_of_terms(const Problem& problem, DataKind kind) {
  const bool repeats = std::ranges::any_of(problem.inputs, [](const Tensor& input) {
    return is_float(input.dtype) && input.name != "mask" && !input.has_distinct_addresses();
  });
  return kind == DataKind::random && repeats ? DataKind::arbitrary : kind;
}

ASSAY_VECTOR_CODE RowSurvey survey_row(std::span<const double> row, double min_normal,
                                       bool is_random) {
  double largest = 0, subnormal = 0, powers = 0, sum = 0, magnitudes = 0, non_finite = 0;
  const size_t count = row.size();
#pragma omp simd reduction(max : largest, subnormal) reduction(+ : powers, sum, magnitudes, non_finite)
  for (size_t at = 0; at < count; ++at) {
    const bool is_finite = std::abs(row[at]) < infinity;
    const double value = is_finite ? row[at] : 0;
    const double size = std::abs(value);
    const double tiny = size < min_normal ? size : 0;
    largest = size > largest ? size : largest;
    subnormal = tiny > subnormal ? tiny : subnormal;
    powers += size * size * (is_random ? size * size : 1);
    sum += value;
    magnitudes += size;
    non_finite += is_finite ? 0.0 : 1.0;
  }
  // By Cauchy and Schwarz, fourth powers limit a root sum of squares, and squares a sum.
  const double norm = std::sqrt(is_random ? std::sqrt(powers) : powers);
  return {largest, subnormal, norm, sum, magnitudes, non_finite != 0};
}

}  // namespace

void RowSurvey::merge(const RowSurvey& other) {
  largest = std::max(largest, other.largest);
  largest_subnormal = std::max(largest_subnormal, other.largest_subnormal);
  norm = std::max(norm, other.norm);
  sum += other.sum;
  magnitudes += other.magnitudes;
  has_non_finite |= other.has_non_finite;
}

ErrorModel::ErrorModel(const Problem& problem, DataKind kind)
    : kind_(kind_of_terms(problem, kind)),
      element_(problem["q"].dtype),
      head_size_(problem["q"].shape[3]),
      scale_(std::abs(problem.attribute<double>("scale"))),
      softcap_(problem.attribute<double>("softcap")) {}

RowSurvey ErrorModel::survey(const Heads& heads, std::string_view input, int64_t head,
                             Span rows) const {
  RowSurvey all;
  for (const Span piece : rows.in_pieces(tile_length)) {
    const Matrix values = heads.rows(input, head, piece);
    const int64_t width = std::ssize(values) / piece.size();
    for (int64_t row = 0; row < piece.size(); ++row) {
      all.merge(survey_row(std::span(values).subspan(row * width, width),
                           format_of(element_).min_normal, kind_ == DataKind::random));
    }
  }
  return all;
}

double ErrorModel::dot_error(const RowSurvey& a, const RowSurvey& b, int64_t depth,
                             double magnitude, const Contract& contract) const {
  if (a.norm * b.norm > f32_max) return infinity;
  const RoundingBound rounding({.kind = kind_, .terms = depth}, contract);
  const double flushed = a.largest_subnormal * b.largest + b.largest_subnormal * a.largest;
  return rounding({magnitude, a.norm * b.norm}) +
         (contract.flushes_subnormals ? static_cast<double>(depth) * flushed : 0);
}

double ErrorModel::score_error(const ScoreSizes& sizes, const Contract& contract) const {
  const double of_product = scale_ == 0 ? 0
                                        : scale_ * dot_error(sizes.q, sizes.k, head_size_,
                                                             sizes.product / scale_, contract);
  // A tanh that is made from an exponential has an absolute error.
  const double of_softcap =
      softcap_ *
      (function_error("tanh", contract.fast_math)
           .at(0.0, softcap_ == 0 ? 0 : std::tanh(sizes.product / softcap_), 2 * f32_roundoff) +
       8 * f32_roundoff);
  // The scale, the mask, the change of base and the subtraction each round a number of this size,
  // some along with a constant. The exponential itself has 3 ulps.
  const double size = sizes.product + sizes.origin;
  return of_product + of_softcap + f32_roundoff * (8 * size + 32);
}

double ErrorModel::rescaling_error(double terms) const {
  return 8 * f32_roundoff * (kind_ == DataKind::random ? std::sqrt(terms) : terms);
}

RowBound ErrorModel::weighted_sum(double terms, const RowSurvey& factors, double in_logarithm,
                                  int roundings, const Contract& contract) const {
  RowBound bound{RoundingBound({.kind = kind_, .terms = static_cast<int64_t>(terms)}, contract)};
  // The results of split keys may then be stored in the operands' type.
  if (contract.fast_math) ++roundings;
  // A rounding is typically off by 0.43 of the roundoff, so this is about 10 deviations.
  const double likely = 2 + 2 * roundings;
  const double margin =
      kind_ == DataKind::random ? std::min(likely, roundings * std::sqrt(terms)) : roundings;
  const double in_weights = std::expm1(2 * std::min(in_logarithm, 64.0));
  bound.by_spread = margin * weight_roundoff() + in_weights;
  // Equal weights all round one way.
  bound.by_value = roundings * weight_roundoff() + in_weights / 2 + drift(terms + 8, contract);
  bound.absolute = 2 * (terms + 3) * format_of(DType::f32).min_normal +
                   (contract.flushes_subnormals ? factors.largest_subnormal : 0);
  return bound;
}

double ErrorModel::drift(double terms, const Contract& contract) {
  return terms * f32_roundoff * (contract.truncates ? 2 : 1);
}

double ErrorModel::weight_roundoff() const {
  return element_ == DType::f32 ? 0 : format_of(element_).roundoff;
}

double ErrorModel::weight_underflow() const {
  // GPUs' exponentials flush, whatever the rest of the kernel does.
  return std::max(format_of(element_).min_subnormal / 2, format_of(DType::f32).min_normal);
}

double ErrorModel::underflow_reach(double terms, const RowSurvey& factors) const {
  const double lean = factors.magnitudes == 0 ? 0 : std::abs(factors.sum) / factors.magnitudes;
  const double likely = 4 * std::sqrt(terms) + 2 * lean * terms;
  return factors.largest * (kind_ == DataKind::random ? std::min(likely, terms) : terms);
}

}  // namespace assay::reference::attention
