#include "reference/reductions/line_sum.hpp"

#include "reference/products/bound.hpp"

namespace assay::reference {

LineSumBound::LineSumBound(const Problem& problem, const Lines& lines, DataKind kind)
    : ordinary_(ordinary_accumulator(problem)),
      operands_(problem.inputs.front().dtype),
      format_(format_of(ordinary_)),
      terms_(lines.length()),
      kind_(std::ranges::all_of(problem.inputs, &Tensor::has_distinct_addresses)
                ? kind
                : DataKind::arbitrary) {}

Estimate LineSumBound::operator()(const LineSum& sum, const Contract& contract) const {
  Estimate estimate{.value = sum.value};
  const SumFacts facts{
      .kind = kind_, .ordinary = ordinary_, .terms = terms_, .operands = operands_};
  const FloatFormat partial = format_of(partial_sum_type(facts, contract));
  const double limit = std::min(partial.max, format_.max) * (1 - 0x1p-8);
  if (!std::isfinite(sum.value)) {
    const double opposed = sum.value > 0 ? sum.negative : sum.positive;
    if (opposed > limit) estimate.also_accepts = AlsoAccepts::nan;
    return estimate;
  }
  const double reach = std::max(sum.positive, sum.negative);
  if (reach > limit) estimate.also_accepts = AlsoAccepts::nan_or_infinity;
  if (sum.is_whole && reach * std::max(partial.roundoff, format_.roundoff) <= 1) return estimate;

  const SumSize size{.sum = static_cast<double>(std::abs(sum.value)),
                     .spread = errors_are_independent() ? sum.spread : sum.positive + sum.negative};
  estimate.bound = rounding_bound(facts, size, contract);
  if (contract.flushes_subnormals) estimate.bound += underflow_bound(facts, contract);
  return estimate;
}

}  // namespace assay::reference
