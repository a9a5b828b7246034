// LRN where channels are contiguous: a work-item has one vector of them, and takes the vectors on
// each side from the cache. The host defines the macros of lrn_slide.cl.

#include "backends/common/windows/kernels/lrn_slide.cl"

#define SIDE ((LAG + LANES - 1) / LANES)

KERNEL(GROUP_SIZE) lrn_channels_last(LRN_PARAMETERS) {
  LRN_START(offsets);
  const index_t first = offsets[VIEW_CHANNEL] - SIDE * LANES, last = shape.channels - LANES;
  Elements xs[2 * SIDE + 1], dys[2 * SIDE + 1];
  UNROLL for (int v = 0; v <= 2 * SIDE; ++v) {
    xs[v] = load_channel(x, VIEW_X, &shape, offsets, first + v * LANES, last);
    dys[v] =
        IS_BACKWARD ? load_channel(dy, VIEW_DY, &shape, offsets, first + v * LANES, last) : xs[v];
  }

  History history = {{0}};
  Elements results;
  UNROLL for (int lane = -2 * LAG; lane < LANES; ++lane) {
    const int at = SIDE * LANES + lane + LAG, centre = at < RADIUS ? 0 : at - RADIUS;
    const X_TYPE value = slide(&history, &shape, first + at, 1, xs[at / LANES].lane[at % LANES],
                               dys[centre / LANES].lane[centre % LANES], constants);
    if (lane >= 0) results.lane[lane] = value;
  }
  STORE_VECTOR(Elements, result + offsets[VIEW_RESULT], results);
}
