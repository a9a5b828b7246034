// The general LRN: a work-item has one element, and reads its windows from memory.
// The host defines the macros of lrn_powers.cl.

#include "backends/common/windows/kernels/lrn_powers.cl"

FUNCTION index_t first_in_window(const LrnShape* shape, const index_t channel) {
  return channel - index_min(channel, shape->radius);
}
FUNCTION index_t last_in_window(const LrnShape* shape, const index_t channel) {
  return index_min(channel + shape->radius, shape->channels - 1);
}

// The element of a view that has the work-item's position and another channel.
FUNCTION real in_channel(GLOBAL const X_TYPE* data, const int view, const LrnShape* shape,
                         const index_t* offsets, const index_t channel) {
  const index_t distance = channel - offsets[VIEW_CHANNEL];
  return WIDEN(X_TYPE, data[offsets[view] + distance * shape->channel_strides[view]]);
}

FUNCTION Powers powers_at(GLOBAL const X_TYPE* x, const LrnShape* shape, const index_t* offsets,
                          const index_t channel, const LrnConstants constants) {
  real squares = 0;
  for (index_t c = first_in_window(shape, channel); c <= last_in_window(shape, channel); ++c) {
    const real value = in_channel(x, VIEW_X, shape, offsets, c);
    squares += value * value;
  }
  return powers_of(squares, constants);
}

KERNEL(GROUP_SIZE) lrn_strided(LRN_PARAMETERS) {
  LRN_START(offsets);
  const index_t channel = offsets[VIEW_CHANNEL];
  const real own = WIDEN(X_TYPE, x[offsets[VIEW_X]]);
  const real power = powers_at(x, &shape, offsets, channel, constants).power;
#if IS_BACKWARD
  real sum = 0;
  for (index_t c = first_in_window(&shape, channel); c <= last_in_window(&shape, channel); ++c) {
    sum += in_channel(dy, VIEW_DY, &shape, offsets, c) * in_channel(x, VIEW_X, &shape, offsets, c) *
           powers_at(x, &shape, offsets, c, constants).slope;
  }
  const real value = WIDEN(X_TYPE, dy[offsets[VIEW_DY]]) * power - constants.coupling * own * sum;
#else
  const real value = own * power;
#endif
  result[offsets[VIEW_RESULT]] = NARROW(X_TYPE, value);
}
