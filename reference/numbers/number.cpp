#include "reference/numbers/number.hpp"

#include "assay/error.hpp"

namespace assay::reference {

void refuse_dtype(DType dtype, const char* expected) {
  fail(Status::internal_error, dtype, " is not ", expected);
}

Real round_to(DType dtype, Real value) {
  if (dtype == DType::f64) return static_cast<double>(value);
  if (is_float(dtype)) return nearest_float(dtype, round_to_odd(value));
  if (dtype == DType::boolean) return value != 0 ? 1 : 0;
  if (std::isnan(value)) return 0;
  const auto [lowest, highest] = integer_range(dtype);
  return std::rint(std::clamp<Real>(value, lowest, highest));
}

}  // namespace assay::reference
