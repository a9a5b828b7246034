// What every LRN kernel shares. With s = k + weight * (the sum of x^2 over a channel's window),
//
//   y  = x * s^-beta
//   dx = dy * s^-beta - coupling * x * (the sum of dy * x * s^-beta / s over the same window)
//
//   X_TYPE, RANK, IS_BACKWARD, GROUP_SIZE
//   THREE_QUARTERS  1 if beta is 0.75

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/quick_math.cl"
#include "backends/common/windows/kernels/lrn.h"

DECLARE_AXES(LrnAxes, RANK, LRN_VIEWS)

#define LRN_PARAMETERS                                                                             \
  BUFFER(const X_TYPE, x), BUFFER(const X_TYPE, dy), BUFFER(X_TYPE, result), const LrnShape shape, \
      const LrnAxes axes, const LrnConstants constants

// Opens the buffers and declares the work-item's offsets, or returns.
#define LRN_START(offsets)          \
  OPEN(const X_TYPE, x);            \
  OPEN(const X_TYPE, dy);           \
  OPEN(X_TYPE, result);             \
  const index_t item = global_id(); \
  if (item >= shape.items) return;  \
  index_t offsets[LRN_VIEWS] = {0}; \
  LrnAxes_locate(&axes, item, offsets)

typedef struct {
  real power;  // s^-beta
  real slope;  // That over s.
} Powers;

// pow alone would take more instructions than the memory allows an element.
FUNCTION Powers powers_of(const real squares, const LrnConstants constants) {
  const real s = constants.k + constants.weight * squares;
  Powers powers;
#if THREE_QUARTERS
  const real root = quick_rsqrt(s);
  powers.power = root * quick_sqrt(root);
  powers.slope = powers.power * root * root;
#else
  powers.power = constants.beta == 0 ? 1 : quick_exp2(-constants.beta * quick_log2(s));
  powers.slope = powers.power * quick_reciprocal(s);
#endif
  return powers;
}
