// The elementwise ops on single numbers: real_NAME(arguments), and where the op takes integers,
// integer_NAME(type, arguments), which wraps to `type` and may evaluate an argument twice.
// Comparisons and is_finite give the int 0 or 1.

#include "backends/common/dialect/numbers.cl"

// A device without f64 may refuse a constant of that type.
#define REAL_CONSTANT(digits) PASTE(CONSTANT_, REAL)(digits)
#define CONSTANT_f32(digits) digits##f
#define CONSTANT_f64(digits) digits

FUNCTION real real_add(real a, real b) { return a + b; }
FUNCTION real real_sub(real a, real b) { return a - b; }
FUNCTION real real_mul(real a, real b) { return a * b; }
FUNCTION real real_div(real a, real b) { return a / b; }
// Unlike fmin and fmax, they keep NaN.
FUNCTION real real_min(real a, real b) { return a < b || a != a ? a : b; }
FUNCTION real real_max(real a, real b) { return a > b || a != a ? a : b; }
FUNCTION real real_pow(real a, real b) { return pow(a, b); }

FUNCTION int real_eq(real a, real b) { return a == b; }
FUNCTION int real_ne(real a, real b) { return a != b; }
FUNCTION int real_lt(real a, real b) { return a < b; }
FUNCTION int real_le(real a, real b) { return a <= b; }
FUNCTION int real_gt(real a, real b) { return a > b; }
FUNCTION int real_ge(real a, real b) { return a >= b; }
#define real_select(condition, a, b) ((condition) != 0 ? (real)(a) : (real)(b))

FUNCTION real real_relu(real x) { return RELU(x); }
FUNCTION real real_neg(real x) { return -x; }
FUNCTION real real_abs(real x) { return fabs(x); }
FUNCTION real real_sign(real x) { return x > 0 ? (real)1 : x < 0 ? (real)-1 : (real)0; }
FUNCTION real real_square(real x) { return x * x; }
FUNCTION real real_floor(real x) { return floor(x); }
FUNCTION real real_round(real x) { return rint(x); }
FUNCTION real real_sqrt(real x) { return sqrt(x); }
FUNCTION real real_rsqrt(real x) { return rsqrt(x); }
FUNCTION real real_reciprocal(real x) { return 1 / x; }
FUNCTION real real_exp(real x) {
#if HAS_F64 && !HAS_PTX
  // PoCL's f64 exp overflows just before the true result does.
  if (sizeof(real) == 8 && x > 709.78) return exp(x - 1) * M_E;
#endif
  return exp(x);
}
FUNCTION real real_exp2(real x) { return exp2(x); }
FUNCTION real real_log(real x) { return log(x); }
FUNCTION real real_log2(real x) { return log2(x); }
FUNCTION real real_sin(real x) { return sin(x); }
FUNCTION real real_cos(real x) { return cos(x); }
FUNCTION real real_erf(real x) { return erf(x); }
FUNCTION real real_sigmoid(real x) { return 1 / (1 + exp(-x)); }
FUNCTION real real_tanh(real x) { return tanh(x); }
FUNCTION real real_sigmoid2(real x) { return 1 / (1 + exp2(-x)); }
FUNCTION real real_tanh2(real x) { return tanh(x * REAL_CONSTANT(0.69314718055994531)); }
FUNCTION real real_safelog(real x) { return x > 0 ? log(x) : (real)-50; }
FUNCTION real real_log1p(real x) { return log1p(x); }
FUNCTION real real_expm1(real x) { return expm1(x); }
FUNCTION real real_silu(real x) { return x / (1 + exp(-x)); }
FUNCTION real real_gelu(real x) {
  return x / 2 * (1 + erf(x * REAL_CONSTANT(0.70710678118654752)));
}
// (1 + tanh(u)) / 2 is sigmoid(2u), which does not cancel.
FUNCTION real real_gelu_tanh(real x) {
  const real slope =
      REAL_CONSTANT(1.5957691216057307) + REAL_CONSTANT(0.071354816272600249) * x * x;
  return x / (1 + exp(-x * slope));
}
FUNCTION int real_is_finite(real x) { return isfinite(x) != 0; }

// Unsigned, since signed overflow is undefined. Compilers drop the bits that `type` lacks.
#define integer_add(type, a, b) ((type)((u64)(a) + (u64)(b)))
#define integer_sub(type, a, b) ((type)((u64)(a) - (u64)(b)))
#define integer_mul(type, a, b) ((type)((u64)(a) * (u64)(b)))
#define integer_div(type, a, b) \
  ((type)((b) == 0 ? 0 : (b) == -1 ? integer_neg(type, a) : (type)(a) / (type)(b)))
#define integer_min(type, a, b) ((type)((a) < (b) ? (a) : (b)))
#define integer_max(type, a, b) ((type)((a) > (b) ? (a) : (b)))

#define integer_eq(type, a, b) ((int)((a) == (b)))
#define integer_ne(type, a, b) ((int)((a) != (b)))
#define integer_lt(type, a, b) ((int)((a) < (b)))
#define integer_le(type, a, b) ((int)((a) <= (b)))
#define integer_gt(type, a, b) ((int)((a) > (b)))
#define integer_ge(type, a, b) ((int)((a) >= (b)))
#define integer_select(type, condition, a, b) ((type)((condition) != 0 ? (a) : (b)))

#define integer_relu(type, x) ((type)RELU(x))
#define integer_neg(type, x) integer_sub(type, 0, x)
#define integer_abs(type, x) ((type)((x) < 0 ? integer_neg(type, x) : (x)))
#define integer_sign(type, x) ((type)((int)((x) > 0) - (int)((x) < 0)))
#define integer_square(type, x) integer_mul(type, x, x)
#define integer_floor(type, x) ((type)(x))
#define integer_round(type, x) ((type)(x))
#define integer_is_finite(type, x) 1
