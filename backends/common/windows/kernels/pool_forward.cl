// The arithmetic of both pools, apart from the order in which a kernel visits the taps.
//
//   TAKES_MAXIMUM         1 for max_pool, 0 for avg_pool
//   X_TYPE, Y_TYPE, INDICES_TYPE, HAS_INDICES, IS_FLOAT
//   RESCALES              1 if the result is requantized
//   VALUE                 the type that elements are compared or added in
//   NEUTRAL               the VALUE of padding
//   Y_LANES               results in one store
//   and the macros of pool_geometry.cl

#include "backends/common/dialect/quantized.cl"
#include "backends/common/dialect/quick_math.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/windows/kernels/pool_geometry.cl"

#define POOL_PARAMETERS                                                      \
  BUFFER(const X_TYPE, x), BUFFER(Y_TYPE, y), BUFFER(INDICES_TYPE, indices), \
      const PoolShape shape, const Scale x_scale, const i32 y_zero_point

// The result of some taps. Only max_pool has a use for `winner`, which is flat in x.
typedef struct {
  VALUE value;
  LAST_INDEX(winner, VALUE);
} Partial;

FUNCTION Partial partial_of_tap(const X_TYPE stored, const index_t flat, const bool inside,
                                const Scale x_scale) {
  const VALUE value = (VALUE)WIDEN(X_TYPE, stored) - (RESCALES ? x_scale.zero_point : 0);
  const Partial partial = {inside ? value : NEUTRAL, flat};
  return partial;
}

// If every tap equals NEUTRAL, the window's first one inside x stays the winner.
FUNCTION Partial empty_partial(const index_t first_flat) {
  const Partial partial = {NEUTRAL, first_flat};
  return partial;
}

FUNCTION Partial merged(Partial earlier, const Partial later) {
#if TAKES_MAXIMUM && IS_FLOAT && !HAS_INDICES
  earlier.value = quick_max(earlier.value, later.value);
#elif TAKES_MAXIMUM
  // Ties go to the earlier, and so does everything once that is NaN.
  const bool beaten = !(later.value <= earlier.value) & (earlier.value == earlier.value);
  earlier.value = beaten ? later.value : earlier.value;
  earlier.winner = beaten ? later.winner : earlier.winner;
#elif IS_FLOAT
  earlier.value += later.value;
#else
  earlier.value = (VALUE)((u64)earlier.value + (u64)later.value);
#endif
  return earlier;
}

FUNCTION Y_TYPE result_of(const VALUE value, const i32 divisor, const Scale x_scale,
                          const i32 y_zero_point) {
#if RESCALES
  const steps_t steps = scaled(x_scale, value) / (TAKES_MAXIMUM ? 1 : divisor);
  return QUANTIZE(Y_TYPE, steps, y_zero_point);
#elif IS_FLOAT
  return NARROW(Y_TYPE, TAKES_MAXIMUM ? value : value * quick_reciprocal(divisor));
#else
  return TAKES_MAXIMUM ? value : value / divisor - (value % divisor < 0 ? 1 : 0);
#endif
}

DECLARE_VECTOR(Results, Y_TYPE, Y_LANES)
DECLARE_VECTOR(Winners, INDICES_TYPE, Y_LANES)

// Stores Y_LANES results, whose windows are `step` apart along W: 0 if they differ in channel.
FUNCTION void store_results(GLOBAL Y_TYPE* y, GLOBAL INDICES_TYPE* indices, const PoolShape* shape,
                            const Coordinates window, const int step, const Partial* partials,
                            const Scale x_scale, const i32 y_zero_point) {
  Results results;
  Winners winners;
  UNROLL_FOR(lane, Y_LANES) {
    Coordinates own = window;
    own.on[AXIS_W] += lane * step;
    results.lane[lane] =
        result_of(partials[lane].value, divisor_of(shape, own), x_scale, y_zero_point);
    winners.lane[lane] = partials[lane].winner;
  }
  STORE_VECTOR(Results, y + offset_of(shape->y_strides, window), results);
  if (HAS_INDICES)
    STORE_VECTOR(Winners, indices + offset_of(shape->index_strides, window), winners);
}
