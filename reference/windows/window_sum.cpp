#include "reference/windows/window_sum.hpp"

namespace assay::reference {

void WindowSum::add(const Operand& operand, int64_t index, int64_t divisor) {
  const Real value = operand.array().value(index);
  const Real term = value / divisor;
  total += term;
  if (!std::isfinite(value)) return;
  magnitude += std::abs(term);
  squares += term * term;
  undivided += std::abs(value);
  if (operand.is_subnormal(index)) subnormal += std::abs(term);
  ++terms;
  divides = divides || divisor > 1;
  divides_exactly = divides_exactly && std::has_single_bit(static_cast<uint64_t>(divisor));
}

Estimate WindowSum::estimate(DType ordinary, DataKind kind, const Contract& contract) const {
  const FloatFormat format = format_of(working_type(contract, ordinary));
  const Real u = format.roundoff;
  const auto count = static_cast<Real>(terms);
  Estimate estimate{.value = total};
  if (undivided * (1 + (count + 7) * u) > format.max && (terms > 1 || divides)) {
    estimate.also_accepts = AlsoAccepts::nan_or_infinity;
  }
  if (terms == 0 || (kind == DataKind::exact && divides_exactly && 4 * count * u < 1)) {
    return estimate;
  }
  estimate.bound = (count - 1) * u * magnitude;
  if (kind != DataKind::arbitrary) {
    const Real size = std::abs(total);
    const Real likely = deviations * std::sqrt(count) * u * (std::sqrt(squares) + size) +
                        count * u * count * u * size;
    estimate.bound = std::min(estimate.bound, likely);
  }
  // The divisor is converted, inverted to 2.5 ulp and multiplied by.
  if (!divides_exactly) estimate.bound += 7 * u * magnitude;
  if (contract.flushes_subnormals) {
    estimate.bound += subnormal + 2 * count * format.min_normal;
  } else if (divides) {
    estimate.bound += (count + 2) * format.min_subnormal;
  }
  return estimate;
}

}  // namespace assay::reference
