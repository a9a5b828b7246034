// LRN as a window that slides along the channels in registers. Each sum is made afresh: taking an
// old square off a running sum would lose small ones, and keep a NaN for ever.
//
//   RADIUS  channels on each side of a window's centre
//   LANES   elements in a vector
//   and the macros of lrn_powers.cl

#include "backends/common/dialect/vectors.cl"
#include "backends/common/windows/kernels/lrn_powers.cl"

#define SIZE (2 * RADIUS + 1)
#define LAG (IS_BACKWARD ? 2 * RADIUS : RADIUS)  // How far the results trail x.

DECLARE_VECTOR(Elements, X_TYPE, LANES)

// Oldest channel first.
typedef struct {
  real x[SIZE];
  real coupled[SIZE];       // dy * x * slope
  real direct[RADIUS + 1];  // dy * power
} History;

FUNCTION void push(real* values, const int count, const real newest) {
  UNROLL for (int i = 1; i < count; ++i) values[i - 1] = values[i];
  values[count - 1] = newest;
}

FUNCTION bool is_channel(const LrnShape* shape, const index_t channel) {
  return channel >= 0 && channel < shape->channels;
}

// Takes x of `channel`, and dy of the channel RADIUS steps behind it; both are ignored where there
// is no such channel. Returns the result LAG steps behind, which is right after 2 * LAG earlier
// calls. `step` is 1 or -1.
FUNCTION X_TYPE slide(History* history, const LrnShape* shape, const index_t channel,
                      const int step, const X_TYPE x, const X_TYPE dy,
                      const LrnConstants constants) {
  push(history->x, SIZE, is_channel(shape, channel) ? WIDEN(X_TYPE, x) : 0);
  real squares = 0;
  UNROLL_FOR(i, SIZE) squares += history->x[i] * history->x[i];
  const Powers powers = powers_of(squares, constants);
#if IS_BACKWARD
  const real coupled = WIDEN(X_TYPE, dy) * history->x[RADIUS] * powers.slope;
  push(history->coupled, SIZE, is_channel(shape, channel - RADIUS * step) ? coupled : 0);
  push(history->direct, RADIUS + 1, WIDEN(X_TYPE, dy) * powers.power);
  real sum = history->coupled[0];
  UNROLL for (int i = 1; i < SIZE; ++i) sum += history->coupled[i];
  return NARROW(X_TYPE, history->direct[0] - constants.coupling * history->x[0] * sum);
#else
  return NARROW(X_TYPE, history->x[RADIUS] * powers.power);
#endif
}

// The vector of a view at the work-item's position, in the nearest channel that starts one.
FUNCTION Elements load_channel(GLOBAL const X_TYPE* data, const int view, const LrnShape* shape,
                               const index_t* offsets, const index_t channel, const index_t last) {
  const index_t distance = (channel < 0 ? 0 : index_min(channel, last)) - offsets[VIEW_CHANNEL];
  return LOAD_VECTOR(Elements, data + (offsets[view] + distance * shape->channel_strides[view]));
}
