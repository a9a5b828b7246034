#include "reference/numbers/number.hpp"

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

}  // namespace assay::reference
