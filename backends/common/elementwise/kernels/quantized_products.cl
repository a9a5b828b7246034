// The product and the quotient of two quantized numbers, in steps of the output's scale.

#if FIXED_POINT

// Both are bytes, and a's Scale holds the whole factor.
FUNCTION steps_t steps_of_mul(const Scale scale, const i32 a, const i32 b) {
  return scaled(scale, a * b);
}
FUNCTION steps_t steps_of_div(const Scale scale, const i32 a, const i32 b) {
  return b == 0 ? integer_sign(i32, a) * (1 << 28) : scaled(scale, a) / b;
}
#define QUANTIZED(op, a_scale, a, b_scale, b) \
  steps_of_##op(a_scale, (a) - (a_scale).zero_point, (b) - (b_scale).zero_point)

#else

#define QUANTIZED(op, a_scale, a, b_scale, b) \
  real_##op(DEQUANTIZE(a_scale, a), DEQUANTIZE(b_scale, b))

#endif
