// The 8-bit floats, to and from f32. Narrowing rounds to nearest even, and saturates infinities
// too.

FUNCTION float widen_f8e5m2(u8 bits) { return widen_f16((u16)(bits << 8)); }

#if __CUDA_ARCH__ >= 890
// These instructions convert two numbers at once, of which only the low one is used.
FUNCTION float widen_f8e4m3(u8 bits) {
  u32 halves;
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"((u16)bits));
  return widen_f16((u16)halves);
}
FUNCTION u8 narrow_f8e4m3(float value) {
  u16 pair;
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(0.0f), "f"(value));
  return (u8)pair;
}
FUNCTION u8 narrow_f8e5m2(float value) {
  u16 pair;
  asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(0.0f), "f"(value));
  return (u8)pair;
}
#else
// In an f16's places the bits, subnormals included, stand for 2^-8 of their number.
FUNCTION float widen_f8e4m3(u8 bits) {
  const int rest = bits & 0x7f;
  return 256 * widen_f16((u16)((bits & 0x80) << 8 | (rest == 0x7f ? 0x7e00 : rest << 7)));
}

FUNCTION u8 narrow_fp8(float value, int fraction_bits, int bias, float largest) {
  const float magnitude = fabs(value) < largest ? fabs(value) : largest;
  const u32 least_exponent = 128 - bias;
  const u32 own_exponent = bits_of(magnitude) >> 23;
  const u32 exponent = own_exponent > least_exponent ? own_exponent : least_exponent;
  // A sum with a power of two whose last place is the result's does the rounding.
  const u32 anchor = (exponent + 23 - fraction_bits) << 23;
  const u32 places = bits_of(magnitude + float_of(anchor)) - anchor;
  const u32 rest = ((exponent - least_exponent) << fraction_bits) + places;
  return (u8)(value != value ? 0x7f : (bits_of(value) >> 24 & 0x80) | rest);
}
FUNCTION u8 narrow_f8e4m3(float value) { return narrow_fp8(value, 3, 7, 448.0f); }
FUNCTION u8 narrow_f8e5m2(float value) { return narrow_fp8(value, 2, 15, 57344.0f); }
#endif

// The number after the largest is NaN in one type, and infinity in the other. A tie goes to even.
FUNCTION u8 overflowing_f8e4m3(float value) { return narrow_f8e4m3(value) + (fabs(value) > 464); }
FUNCTION u8 overflowing_f8e5m2(float value) {
  return narrow_f8e5m2(value) + (fabs(value) >= 61440);
}
