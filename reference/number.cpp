#include "reference/number.hpp"

namespace assay::reference {

Real round_to(DType dtype, Real value) {
  switch (dtype) {
    case DType::f64: return static_cast<double>(value);
    case DType::f32: return static_cast<float>(value);
    case DType::f16: return Half::decode(Half::encode(round_to_odd(value)));
    case DType::bf16: return BrainFloat::decode(BrainFloat::encode(round_to_odd(value)));
    case DType::boolean: return value != 0 ? 1 : 0;
    default: break;
  }
  if (std::isnan(value)) return 0;
  const auto [lowest, highest] = integer_range(dtype);
  return std::rint(std::clamp<Real>(value, lowest, highest));
}

double gap_beside(DType dtype, double value, bool above) {
  const FloatFormat format = format_of(dtype);
  const double magnitude = std::abs(value);
  double binade = std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) >> 52 << 52);
  if (binade == magnitude && above == (value < 0)) binade /= 2;
  return std::max(binade * (2 * format.roundoff), format.min_subnormal);
}

}  // namespace assay::reference
