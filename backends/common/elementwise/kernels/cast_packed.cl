// y = x in another type or layout, where one of them has two elements in each byte.
//
//   X_TYPE, Y_TYPE, X_PACKED, Y_PACKED, RANK, GROUP_SIZE
//   LANES         neighbours in y that a work-item stores at once
//   X_IN_VECTORS  whether it loads them at once, too
//   CONVERTED     the stored y, from `stored` and `alpha`

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/vectors.cl"

DECLARE_AXES(CastAxes, RANK, 2)
enum { IN_X, IN_Y };

// Element `at` of an array of the stored type. WIDEN ignores the high half of a packed one.
#if X_PACKED
#define X_ELEMENT(array, at) ((array)[(at) >> 1] >> ((at)&1) * 4)
#else
#define X_ELEMENT(array, at) (array)[at]
#endif

FUNCTION Y_TYPE converted(const X_TYPE stored, const real alpha) { return CONVERTED; }

#if X_IN_VECTORS
DECLARE_VECTOR(XVector, X_TYPE, LANES >> X_PACKED)
#endif
#if LANES > 1
DECLARE_VECTOR(YVector, Y_TYPE, LANES >> Y_PACKED)
#endif

// Single elements of a packed y take two launches, one for each `half_of_byte`. So no two
// work-items rewrite one byte at the same time, and none needs an atomic operation.
KERNEL(GROUP_SIZE)
cast_packed(BUFFER(const X_TYPE, x), BUFFER(Y_TYPE, y), const real alpha, const index_t count,
            const int half_of_byte, const CastAxes axes) {
  OPEN(const X_TYPE, x);
  OPEN(Y_TYPE, y);
  if (global_id() >= count) return;
  index_t at[2] = {0, 0};
  CastAxes_locate(&axes, global_id() * LANES, at);
  GLOBAL Y_TYPE* const to = y + (at[IN_Y] >> Y_PACKED);

  Y_TYPE results[LANES];
#if X_IN_VECTORS
  const XVector loaded = LOAD_VECTOR(XVector, x + (at[IN_X] >> X_PACKED));
  UNROLL_FOR(lane, LANES) results[lane] = converted(X_ELEMENT(loaded.lane, lane), alpha);
#else
  const index_t stride = CastAxes_stride(&axes, IN_X);
  UNROLL_FOR(lane, LANES) results[lane] = converted(X_ELEMENT(x, at[IN_X] + lane * stride), alpha);
#endif

#if LANES > 1
  YVector stored;
  UNROLL_FOR(place, LANES >> Y_PACKED) {
#if Y_PACKED
    stored.lane[place] = results[2 * place] | results[2 * place + 1] << 4;
#else
    stored.lane[place] = results[place];
#endif
  }
  STORE_VECTOR(YVector, to, stored);
#elif Y_PACKED
  if ((at[IN_Y] & 1) != half_of_byte) return;
  *to = half_of_byte ? (*to & 0x0f) | results[0] << 4 : (*to & 0xf0) | results[0];
#else
  *to = results[0];
#endif
}
