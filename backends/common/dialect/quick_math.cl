// Functions that take one instruction on NVIDIA's GPUs in f32. Each is within 2 ulp there, but for
// quick_log2 near 1, which is within 2^-22. Elsewhere they are the ordinary functions.

#include "backends/common/dialect/numbers.cl"

#if HAS_PTX
#define DEFINE_QUICK(name, instruction, ordinary)                   \
  FUNCTION real name(const real x) {                                \
    if (sizeof(real) == 8) return ordinary;                         \
    float result;                                                   \
    asm(instruction ".f32 %0, %1;" : "=f"(result) : "f"((float)x)); \
    return result;                                                  \
  }
#else
#define DEFINE_QUICK(name, instruction, ordinary) \
  FUNCTION real name(const real x) { return ordinary; }
#endif

DEFINE_QUICK(quick_reciprocal, "rcp.approx", 1 / x)
DEFINE_QUICK(quick_sqrt, "sqrt.approx", sqrt(x))
DEFINE_QUICK(quick_rsqrt, "rsqrt.approx", rsqrt(x))
DEFINE_QUICK(quick_exp2, "ex2.approx", exp2(x))
DEFINE_QUICK(quick_log2, "lg2.approx", log2(x))

// Unlike fmax, it keeps NaN.
FUNCTION real quick_max(const real a, const real b) {
#if __CUDA_ARCH__ >= 800
  if (sizeof(real) == 4) {
    float result;
    asm("max.NaN.f32 %0, %1, %2;" : "=f"(result) : "f"((float)a), "f"((float)b));
    return result;
  }
#endif
  return a > b || a != a ? a : b;
}
