#include "reference/products/bound.hpp"

#include "reference/bounds/scaled_sum.hpp"

namespace assay::reference {
namespace {

/// Converting alpha and side_scale, and multiplying by one of them.
constexpr double epilogue_roundings = 3;

/// The accumulator's unit roundoff, plus the reference's own.
double roundoff_of(const SumFacts& facts, const Contract& contract) {
  return format_of(working_type(contract, facts.ordinary)).roundoff +
         (facts.ordinary == DType::f64 ? 0x1p-64 : 0x1p-53);
}

double operand_roundoff(const Contract& contract) {
  if (contract.operand_bits == 0) return 0;
  return 2 / static_cast<double>(uint64_t{1} << std::clamp(contract.operand_bits, 1, 63));
}

/// At least S, before alpha.
double absolute_sum(const SumFacts& facts, const SumSize& size) {
  if (facts.kind == DataKind::arbitrary) return size.spread;
  return std::sqrt(static_cast<double>(facts.terms)) * size.spread;  // Cauchy-Schwarz.
}

}  // namespace

DType partial_sum_type(const SumFacts& facts, const Contract& contract) {
  const bool may_be_narrow =
      contract.fast_math && is_float(facts.operands) && size_of(facts.operands) == 2;
  return may_be_narrow ? facts.operands : working_type(contract, facts.ordinary);
}

bool may_overflow(const SumFacts& facts, const SumSize& size, const Contract& contract) {
  Real partial = absolute_sum(facts, size);
  if (contract.transform != Transform::none) {
    // A transform adds up a whole tile of each factor before it multiplies.
    partial = 0x1p16L * std::max<Real>({facts.largest_size, facts.a.largest, facts.b.largest});
  }
  const double addends = std::isfinite(size.addends) ? size.addends : 0;
  return partial * std::max(facts.alpha, 1.0) + addends >
         format_of(partial_sum_type(facts, contract)).max;
}

RoundingBound::RoundingBound(const SumFacts& facts, const Contract& contract)
    : is_worst_case_(facts.kind == DataKind::arbitrary),
      truncates_(contract.truncates),
      alpha_(facts.alpha),
      to_absolute_sum_(absolute_sum(facts, {.spread = 1})),
      // Exact data is whole numbers, which cutting leaves as they are.
      cut_(facts.kind == DataKind::exact ? 0 : operand_roundoff(contract)),
      // A factor loses half a step on average, but one that is in every term may lose a whole one.
      cut_bias_(facts.repeats_factor ? 1.5 : 1) {
  const DType partial = partial_sum_type(facts, contract);
  partial_ = size_of(partial) == 2 ? format_of(partial).roundoff : 0;
  const double u = roundoff_of(facts, contract);
  const auto count = static_cast<double>(facts.terms + facts.addends);
  // Tensor cores cut each addend when they align it, and the sum again.
  const double steps = (contract.truncates ? 4 * (count + 1) : count) + epilogue_roundings;
  growth_ = steps * u < 1 ? steps * u * (1 + steps * u) : 2 * steps * u;
  wander_ = deviations * std::sqrt(count) * u;
  drift_ = count * u;
}

Real underflow_bound(const SumFacts& facts, const Contract& contract) {
  const FloatFormat format = format_of(working_type(contract, facts.ordinary));
  const auto terms = static_cast<double>(facts.terms);
  const Real lost = contract.flushes_subnormals ? format.min_normal : format.min_subnormal;
  Real bound = 2 * (terms + epilogue_roundings) * lost * std::max(facts.alpha, 1.0);
  const DType partial = partial_sum_type(facts, contract);
  if (size_of(partial) == 2)
    bound += 8 * format_of(partial).min_subnormal * std::max(facts.alpha, 1.0);

  for (const auto& [own, other] : {std::pair(&facts.a, &facts.b), std::pair(&facts.b, &facts.a)}) {
    if (own->largest_subnormal == 0) continue;
    // Hardware cuts and aligns a subnormal as though it had the least normal exponent.
    const double alignment = contract.truncates ? 4 * (terms + 1) * format.roundoff : 0;
    Real error = (operand_roundoff(contract) + alignment) * static_cast<Real>(own->min_normal);
    if (contract.flushes_subnormals) error = own->largest_subnormal;
    bound += error * other->largest * terms * facts.alpha;
  }
  return bound;
}

Real transform_bound(const SumFacts& facts, const Contract& contract) {
  if (contract.transform == Transform::none) return 0;
  // Factors that never meet in a term still meet inside a transform.
  const Real size = facts.largest_size + static_cast<Real>(facts.a.largest) * facts.b.largest;
  const double growth = contract.transform == Transform::fft ? 4 : 16;
  return growth * deviations * std::sqrt(static_cast<double>(facts.dense_terms)) *
         roundoff_of(facts, contract) * facts.alpha * size;
}

}  // namespace assay::reference
