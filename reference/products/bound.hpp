// The error that a right kernel may make in a floating-point sum of products.
// docs/verdict.md gives the reasoning.
#pragma once

#include "reference/oracle.hpp"
#include "reference/products/survey.hpp"

namespace assay::reference {

/// What holds for every output of a trial.
struct SumFacts {
  DataKind kind = DataKind::arbitrary;
  DType ordinary = DType::f32;  ///< The accumulator, unless a contract has a wider one.
  double alpha = 1;             ///< Its magnitude.
  int64_t terms = 0;            ///< The most non-zero products in one output.
  int64_t dense_terms = 0;      ///< Zeros included.
  int addends = 0;              ///< Bias and side.
  Survey a, b;
  bool repeats_factor = false;  ///< One element of a factor may be in every term of a sum.
  DType operands = DType::f32;  ///< If of 16 bits, `math: fast` allows partial sums in it.
  Real largest_size = 0;        ///< The greatest |sum| + spread over all outputs, before alpha.
};

/// One output, before alpha.
struct SumSize {
  double sum = 0;      ///< Its magnitude.
  double spread = 0;   ///< Q = sqrt(sum of t^2), or for arbitrary data S = sum of |t|.
  double addends = 0;  ///< |bias| + |side_scale * side|, which alpha does not scale.
};

/// Whether some order of the arithmetic may leave the accumulator's range.
bool may_overflow(const SumFacts& facts, const SumSize& size, const Contract& contract);

/// The narrowest type that a partial sum may be held in.
DType partial_sum_type(const SumFacts& facts, const Contract& contract);

/// From rounding the products, the sum and the epilogue, in any order.
class RoundingBound {
 public:
  RoundingBound(const SumFacts& facts, const Contract& contract);

  double operator()(const SumSize& size) const {
    // The small factors come first: a size near the largest f64 must not overflow on the way.
    const double to_products = alpha_ * to_absolute_sum_;
    const double worst = growth_ * to_products * size.spread + growth_ * size.addends;
    const double worst_cut = cut_ == 0 ? 0 : cut_ * (2 + cut_) * to_products * size.spread;
    // About eight partial sums, each rounded and added in 16 bits; 7 deviations of that.
    const double reach = is_worst_case_ ? 9 * size.spread : 7 * size.sum + 12 * size.spread;
    const double partial = partial_ == 0 ? 0 : partial_ * (alpha_ * reach + 4 * size.addends);
    if (is_worst_case_) return worst + worst_cut + partial;

    const double want = alpha_ * size.sum;
    const double spread = alpha_ * size.spread;
    const double q = spread + size.addends;
    double likely = wander_ * q + (wander_ + drift_ * drift_) * want;
    if (truncates_) likely += drift_ * want + 2 * drift_ * q;
    return std::min(worst, likely) + std::min(worst_cut, cut_ * (cut_bias_ * want + 2.5 * spread)) +
           partial;
  }

 private:
  bool is_worst_case_, truncates_;
  double alpha_, to_absolute_sum_, cut_, cut_bias_, partial_, growth_, wander_, drift_;
};
inline double rounding_bound(const SumFacts& facts, const SumSize& size, const Contract& contract) {
  return RoundingBound(facts, contract)(size);
}
/// From products that underflow, and from subnormal factors.
Real underflow_bound(const SumFacts& facts, const Contract& contract);

/// A transform mixes neighbouring outputs, so this is the same for all. 0 if there is none.
Real transform_bound(const SumFacts& facts, const Contract& contract);

}  // namespace assay::reference
