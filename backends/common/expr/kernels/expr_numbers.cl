// The arithmetic of `expr` that no elementwise op has.

#include "backends/common/dialect/numbers.cl"

// Dividing many f32 numbers by one takes its reciprocal once, and six instructions with no branch
// for each. This power of two first moves the divisor to where its reciprocal is a normal number.
FUNCTION float divisor_scale(float divisor) {
  return fabs(divisor) > 0x1p125f ? 0x1p-3f : fabs(divisor) < 0x1p-125f ? 0x1p25f : 1.0f;
}

// `reciprocal` is 1 / (divisor * scale). One step of Newton's method makes an exact quotient exact.
FUNCTION float quotient(float dividend, float divisor, float scale, float reciprocal) {
  const float estimate = dividend * scale * reciprocal;
  const float residual = fma(-estimate, divisor * scale, dividend * scale);
  const float refined = fma(residual, reciprocal, estimate);
  // The step turns an infinity into NaN, and may lose the sign of a zero.
  return fabs(refined) > 0 ? refined : estimate;
}

// Stochastic rounding, with `uniform` in [0, 1). Every operation is exact.
FUNCTION real round_to_whole(real value, real uniform) {
  const real below = floor(fabs(value));
  return copysign(fabs(value) - below >= 1 - uniform ? below + 1 : below, value);
}

// The exponent of the last fraction bit to keep.
FUNCTION int rounding_step(real value, int bits, int least_exponent) {
  if (value == 0 || !isfinite(value)) return 0;
  const int exponent = ilogb(value);
  return (exponent < least_exponent ? least_exponent : exponent) - bits;
}

// `type` is f64 for an f64 output, which has room for the largest f32 rounded up.
#define ROUND_TO_STEP(type, value, uniform, step) \
  ldexp((type)round_to_whole(ldexp(value, -(step)), uniform), step)
