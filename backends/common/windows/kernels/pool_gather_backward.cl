// The general gradient: a work-item has one element of dx in LANES neighbouring channels.
//
//   LANES, GROUP_SIZE, and the macros of pool_backward.cl

#include "backends/common/windows/kernels/pool_backward.cl"

DECLARE_VECTOR(Elements, X_TYPE, LANES)
DECLARE_VECTOR(Winners, INDICES_TYPE, LANES)

KERNEL(GROUP_SIZE) pool_gather_backward(POOL_BACKWARD_PARAMETERS) {
  OPEN(X_TYPE, dx);
  OPEN(const X_TYPE, dy);
  OPEN(const INDICES_TYPE, indices);
  const index_t item = global_id();
  if (item >= shape.items) return;
  const Coordinates at = tile_origin(&shape, item, 1, 1, LANES);
  const index_t flat = offset_of(shape.flat_strides, at);
  const Box windows = {windows_of(axis_of(&shape, AXIS_D), at.on[AXIS_D]),
                       windows_of(axis_of(&shape, AXIS_H), at.on[AXIS_H]),
                       windows_of(axis_of(&shape, AXIS_W), at.on[AXIS_W])};

  real sums[LANES] = {0};
  FOR_EACH_IN(windows, d, h, w) {
    const Coordinates window = box_member(windows, at, d, h, w);
    const Elements gradients = LOAD_VECTOR(Elements, dy + offset_of(shape.y_strides, window));
    Winners winners = {{0}};
    if (TAKES_MAXIMUM) {
      winners = LOAD_VECTOR(Winners, indices + offset_of(shape.index_strides, window));
    }
    UNROLL_FOR(lane, LANES) {
      const Share share = share_of(&shape, window, gradients.lane[lane], winners.lane[lane],
                                   box_has(windows, d, h, w));
      sums[lane] += received(share, flat + lane * shape.flat_strides[AXIS_C]);
    }
  }

  Elements results;
  UNROLL_FOR(lane, LANES) results.lane[lane] = NARROW(X_TYPE, sums[lane]);
  STORE_VECTOR(Elements, dx + offset_of(shape.x_strides, at), results);
}
