#include "backends/common/dialect/scale.hpp"

#include <algorithm>
#include <cmath>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

void append_scale(Bytes& bytes, Scale scale, DType real, bool fixed_point) {
  const auto zero_point = static_cast<int32_t>(scale.zero_point);
  if (fixed_point) {
    // factor * 2^FRACTION_BITS = multiplier / 2^32 * 2^shift, with 30 bits in the multiplier.
    int exponent = 0;
    const auto multiplier =
        static_cast<int32_t>(std::ldexp(std::frexp(scale.factor, &exponent), 31));
    const int shift = exponent + layout::FRACTION_BITS + 1;
    append_bytes(bytes, layout::Scale_fixed{.zero_point = zero_point,
                                            .pre_shift = std::max(shift, 0),
                                            .multiplier = multiplier,
                                            .post_shift = std::clamp(-shift, 0, 31)});
  } else if (real == DType::f64) {
    append_bytes(bytes, layout::Scale_f64{.factor = scale.factor, .zero_point = zero_point});
  } else {
    append_bytes(bytes, layout::Scale_f32{.factor = static_cast<float>(scale.factor),
                                          .zero_point = zero_point});
  }
}

int64_t scale_size(DType real, bool fixed_point) {
  if (fixed_point) return sizeof(layout::Scale_fixed);
  return real == DType::f64 ? sizeof(layout::Scale_f64) : sizeof(layout::Scale_f32);
}

ScaledTerm stored_term(Scale scale, DType dtype) {
  const auto [lowest, highest] = integer_range(dtype);
  // One more above, since an i32 holds -2^31 but not 2^31.
  return {scale,
          static_cast<double>(std::max(highest - scale.zero_point + 1, scale.zero_point - lowest))};
}

bool suits_fixed_point(const std::vector<ScaledTerm>& terms) {
  int may_saturate = 0;
  for (const ScaledTerm& term : terms) {
    const double factor = std::abs(term.scale.factor);
    if (term.magnitude > 0x1p31 || factor > 0x1p20) return false;
    if (factor * term.magnitude > 0x1p22) ++may_saturate;
  }
  return may_saturate <= 1;
}

}  // namespace assay::backend
