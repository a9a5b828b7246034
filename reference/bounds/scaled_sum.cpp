#include "reference/bounds/scaled_sum.hpp"

namespace assay::reference {
namespace {

/// The weight of the lowest bit that is set.
Real lowest_bit(Real value) {
  int exponent = 0;
  const Real fraction = std::frexp(std::abs(value), &exponent);
  const auto significand = static_cast<uint64_t>(std::ldexp(fraction, 64));
  return std::ldexp(1.0L, exponent - 64 + std::countr_zero(significand));
}

/// Whether every partial sum is a number of the format.
bool adds_exactly(std::span<const Term> terms, Real magnitude, const FloatFormat& format) {
  return std::all_of(terms.begin(), terms.end(), [&](const Term& term) {
    if (term.value == 0) return true;
    if (!term.scales_exactly()) return false;
    const Real bit = lowest_bit(term.value);
    const Real scaled_bit = bit * std::abs(term.scaled() / term.value);
    return scaled_bit >= format.min_subnormal && magnitude * format.roundoff <= scaled_bit;
  });
}

/// One to convert the value and one for each addition. A factor that is no power of two is
/// converted and multiplied by; a divisor may be inverted as well.
int roundings_of(const Term& term, size_t term_count) {
  int roundings = static_cast<int>(term_count) + (is_power_of_two(term.divisor) ? 0 : 3);
  for (const double factor : term.factors) roundings += is_power_of_two(factor) ? 0 : 2;
  // Another conversion, and the operation: a division may be 2.5 ULP off.
  if (term.origin != Term::Origin::stored)
    roundings += term.origin == Term::Origin::product ? 2 : 7;
  return roundings;
}

}  // namespace

bool Term::scales_exactly() const {
  return origin != Origin::quotient && is_power_of_two(divisor) &&
         std::all_of(factors.begin(), factors.end(), is_power_of_two);
}

Estimate estimate_conversion(Real value, DType output) {
  const Real in_f32 = round_to(DType::f32, value);
  const bool may_round_twice = is_float(output) && size_of(output) <= 2 && std::isfinite(in_f32);
  return {value, may_round_twice ? std::abs(in_f32 - value) : 0};
}

Estimate estimate_scaled_sum(std::span<const Term> terms, DType ordinary, DType output,
                             const Contract& contract) {
  Estimate estimate{.value = total_of(terms)};
  if (!std::isfinite(estimate.value)) return estimate;
  const FloatFormat format = format_of(working_type(contract, ordinary));
  Real magnitude = 0;
  for (const Term& term : terms) magnitude += std::abs(term.scaled());
  if (magnitude > format.max) estimate.also_accepts = AlsoAccepts::nan_or_infinity;

  if (!adds_exactly(terms, magnitude, format)) {
    for (const Term& term : terms) {
      const Real rounding = format.roundoff * std::abs(term.scaled()) + format.min_subnormal;
      estimate.bound += roundings_of(term, terms.size()) * rounding;
    }
  }
  if (contract.flushes_subnormals) {
    for (const Term& term : terms) {
      const Real scaled = std::abs(term.scaled());
      if (term.may_be_flushed || scaled < format.min_normal) estimate.bound += scaled;
    }
  }
  if (contract.fixed_point && is_integer(output)) {
    estimate.bound = std::max(estimate.bound, 0.5L - 0x1p-24L);  // Under one step, once rounded.
  }
  return estimate;
}

}  // namespace assay::reference
