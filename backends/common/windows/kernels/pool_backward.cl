// The arithmetic of both pools' gradients. Each element of dx gathers from the windows that hold
// it, so there are no atomics.
//
//   TAKES_MAXIMUM  1 for max_pool_backward, 0 for avg_pool_backward
//   X_TYPE, INDICES_TYPE
//   and the macros of pool_geometry.cl

#include "backends/common/dialect/quick_math.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/windows/kernels/pool_geometry.cl"

#define POOL_BACKWARD_PARAMETERS                                                     \
  BUFFER(X_TYPE, dx), BUFFER(const X_TYPE, dy), BUFFER(const INDICES_TYPE, indices), \
      const PoolShape shape

// What a window passes back: to its winner, or to each of its taps.
typedef struct {
  real value;
  index_t winner;
} Share;

// A bad index is only compared here; pool_check_winners reports it.
FUNCTION Share share_of(const PoolShape* shape, const Coordinates window, const X_TYPE dy,
                        const INDICES_TYPE index, const bool inside) {
  const real weight = TAKES_MAXIMUM ? 1 : quick_reciprocal(divisor_of(shape, window));
  const index_t winner = (index_t)index;
  const Share share = {inside ? WIDEN(X_TYPE, dy) * weight : 0,
                       winner < 0 ? winner + shape->elements : winner};
  return share;
}

FUNCTION real received(const Share share, const index_t flat) {
  return !TAKES_MAXIMUM || share.winner == flat ? share.value : 0;
}
