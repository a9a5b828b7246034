// From quantized integers to steps of the output's scale, and on to its integers.
// DEQUANTIZE gives the steps of one stored number, QUANTIZED those of the product or the quotient
// of two, and QUANTIZE stores steps.
//
//   FIXED_POINT  1 to do it all in 32-bit integers

#include "backends/common/dialect/numbers.cl"
#include "backends/common/dialect/scale.h"

#define LOWEST_BYTE(type) ((type)-1 < 0 ? -128 : 0)

#if FIXED_POINT

typedef i32 steps_t;
typedef Scale_fixed Scale;

// A term that saturates here is over 2^24 steps; the planner sees that no other could cancel it.
FUNCTION steps_t scaled(const Scale scale, const i32 value) {
  const i32 most = 0x7fffffff >> scale.pre_shift;
  const i32 shifted = (scale.pre_shift > 0 ? clamp(value, -most, most) : value) << scale.pre_shift;
  return mul_hi(shifted, scale.multiplier) >> scale.post_shift;
}
#define DEQUANTIZE(scale, stored) scaled(scale, (i32)(stored) - (scale).zero_point)

// Both operands are bytes, and a's Scale holds the whole factor.
FUNCTION steps_t steps_of_mul(const Scale scale, i32 a, i32 b) { return scaled(scale, a * b); }
FUNCTION steps_t steps_of_div(const Scale scale, i32 a, i32 b) {
  return b == 0 ? ((a > 0) - (a < 0)) * (1 << 28) : scaled(scale, a) / b;
}
#define QUANTIZED(op, a_scale, a, b_scale, b) \
  steps_of_##op(a_scale, (a) - (a_scale).zero_point, (b) - (b_scale).zero_point)

FUNCTION i32 whole_steps(const steps_t steps) {
  return (steps + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
}
// `type` is i8 or u8.
#define QUANTIZE(type, steps, zero_point) \
  ((type)clamp(whole_steps(steps) + (zero_point), LOWEST_BYTE(type), LOWEST_BYTE(type) + 255))

#else

typedef real steps_t;
typedef PASTE(Scale_, REAL) Scale;

FUNCTION steps_t scaled(const Scale scale, const real value) { return scale.factor * value; }
// An i32 less its zero point may not fit an i32.
#define DEQUANTIZE(scale, stored)                                           \
  scaled(scale, sizeof(stored) == 1 ? (real)((stored) - (scale).zero_point) \
                                    : (real)((i64)(stored) - (scale).zero_point))

FUNCTION steps_t steps_of_mul(real a, real b) { return a * b; }
FUNCTION steps_t steps_of_div(real a, real b) { return a / b; }
#define QUANTIZED(op, a_scale, a, b_scale, b) \
  steps_of_##op(DEQUANTIZE(a_scale, a), DEQUANTIZE(b_scale, b))

// Rounds before the zero point is added, since an odd one would move the ties.
FUNCTION i64 wide_steps(const steps_t steps) {
  const real whole = rint(steps);
  return SATURATE(i64, whole, -0x200000000L, 0x200000000L);
}
// Into the 256 values from `lowest`, with no branch. Adding 1.5 * 2^23 rounds an f32 to a whole
// number, whose low byte is that of the sum's bits; a GPU converts several times more slowly.
FUNCTION i32 byte_steps(const steps_t steps, const i32 lowest) {
  const real held = fmin(fmax(steps != steps ? 0 : steps, (real)lowest), (real)(lowest + 255));
  return sizeof(real) == 4 ? (i32)bits_of((f32)held + 0x1.8p23f) : (i32)rint(held);
}
#define QUANTIZE(type, steps, zero_point)                                                         \
  (sizeof(type) == 1 ? (type)(byte_steps(steps, LOWEST_BYTE(type) - (zero_point)) + (zero_point)) \
                     : NARROW(type, wide_steps(steps) + (zero_point)))

#endif
