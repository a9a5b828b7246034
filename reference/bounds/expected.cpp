#include "reference/bounds/expected.hpp"

namespace assay::reference {
namespace {

Real overflowed(DType dtype, Real value) {
  const FloatFormat format = format_of(dtype);
  const Real gap = gap_beside(dtype, format.max, true);
  if (!(std::rint(std::abs(value) / gap) * gap > format.max)) return value;
  return format.has_infinity ? value * infinity : not_a_number;
}

}  // namespace

Real Store::before_conversion(int64_t index, Real steps) const {
  if (mode_ == Mode::relu && steps < 0) steps = 0;
  if (mode_ == Mode::overflow) return overflowed(output_->dtype, steps);
  if (!is_integer(output_->dtype)) return saturated(output_->dtype, steps);
  if (std::isnan(steps)) steps = 0;
  const Real whole = mode_ == Mode::truncate ? std::trunc(steps) : std::rint(steps);
  return whole + output_->zero_point(channel_(index));
}

Real Store::distance(int64_t index, Real steps, Real stored) const {
  const DType dtype = output_->dtype;
  const Real centred = is_float(dtype) ? stored : stored - output_->zero_point(channel_(index));
  if (dtype == DType::boolean) return stored > 1 ? infinity : std::abs(steps);
  if (mode_ == Mode::relu && centred < 0) return infinity;
  if (mode_ == Mode::relu && centred == 0 && steps <= 0) return 0;
  const bool from_above = steps > centred;
  Real reach = 0.5;  // From `centred` to the end of what is stored as it, on the side of `steps`.
  if (is_float(dtype)) {
    const double max = format_of(dtype).max;
    const bool saturates = is_fp8(dtype) && mode_ != Mode::overflow;
    if (saturates && std::isinf(stored)) return infinity;
    if (saturates && std::abs(stored) == max && from_above == (stored > 0)) return 0;
    if (std::isinf(stored)) {
      const Real overflow = max + static_cast<Real>(gap_beside(dtype, max, true)) / 2;
      return std::max<Real>(0, overflow - (stored > 0 ? steps : -steps));
    }
    reach *= gap_beside(dtype, static_cast<double>(stored), from_above);
  } else if (mode_ == Mode::truncate) {
    reach = centred == 0 || from_above == (centred > 0) ? 1 : 0;
  }
  return std::max<Real>(0, std::abs(steps - centred) - reach);
}

namespace {

constexpr ElementCheck right_element{true, 0};
constexpr ElementCheck wrong_element{false, infinity};

ElementCheck hold_to_bound(const Expected& expected, const Array& got, int64_t index,
                           const Contract& contract) {
  const Real stored = got.value(index);
  const Estimate estimate = expected.estimate(index, contract);
  const Store& store = expected.store;
  if (estimate.also_accepts == AlsoAccepts::anything) return right_element;
  if (std::isnan(stored))
    return estimate.also_accepts >= AlsoAccepts::nan ? right_element : wrong_element;
  if (estimate.also_accepts == AlsoAccepts::nan_or_infinity &&
      (stored == store(index, infinity) || stored == store(index, -infinity))) {
    return right_element;
  }
  if (!std::isfinite(estimate.value)) return wrong_element;
  if (stored == 0 && contract.flushes_subnormals && is_float(got.dtype()) &&
      std::abs(estimate.value) - estimate.bound < format_of(got.dtype()).min_normal) {
    return right_element;
  }
  if (estimate.bound == 0) return wrong_element;

  const auto ratio =
      static_cast<double>(store.distance(index, estimate.value, stored) / estimate.bound);
  // At a ratio of exactly 1 the ends of the interval are ties, which only the Store can settle.
  const bool passed = ratio < 1 || (store(index, estimate.value - estimate.bound) <= stored &&
                                    stored <= store(index, estimate.value + estimate.bound));
  return {passed, passed ? std::min(ratio, 1.0) : ratio};
}

}  // namespace

ElementCheck check_element(const Expected& expected, const Array& got, int64_t index,
                           const Contract& contract) {
  if (got.bits(index) == expected.ideal.bits(index)) return right_element;
  if (!expected.estimate) return wrong_element;
  const Real stored = got.value(index);
  const Real ideal = expected.ideal.value(index);
  if (stored == ideal || (std::isnan(stored) && std::isnan(ideal))) return right_element;
  const ElementCheck bounded = hold_to_bound(expected, got, index, contract);
  const bool in_a_gap =
      bounded.passed && expected.confirms && !expected.confirms(index, contract, stored);
  return in_a_gap ? wrong_element : bounded;
}

}  // namespace assay::reference
