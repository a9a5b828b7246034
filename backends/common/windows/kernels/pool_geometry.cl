// Which elements and windows meet, for every pooling kernel.
//
// Fast kernels set what they can of these, which saves most of the arithmetic here:
//   NO_DEPTH       1 if there are fewer than three spatial axes
//   NO_DILATION    1 if it is 1 on every axis
//   WHOLE_WINDOWS  1 if every tap counts in the divisor of a mean
//   MOST_H, MOST_W  see FOR_EACH_IN

#include "backends/common/dialect/numbers.cl"
#include "backends/common/windows/kernels/pool_shape.h"

FUNCTION PooledAxis axis_of(const PoolShape* shape, const int which) {
  const Divisor one = {1, 0, 0};
  const PooledAxis absent = {one, one, one, one, one, 1, 0, 0, 1};
  PooledAxis axis = NO_DEPTH && which == AXIS_D ? absent : shape->axes[which];
  if (NO_DILATION) axis.dilation = axis.period = one;
  return axis;
}

typedef struct {
  index_t on[POOL_RANK];
} Coordinates;

// A work-item's first element, where it has a tile of so many columns, rows and channels.
FUNCTION Coordinates tile_origin(const PoolShape* shape, index_t item, const int columns,
                                 const int rows, const int channels) {
  Coordinates at;
  at.on[AXIS_C] = divmod(&item, shape->digits[0]) * channels;
  at.on[AXIS_W] = divmod(&item, shape->digits[1]) * columns;
  at.on[AXIS_H] = divmod(&item, shape->digits[2]) * rows;
  at.on[AXIS_D] = NO_DEPTH ? 0 : divmod(&item, shape->digits[3]);
  at.on[AXIS_C] += divmod(&item, shape->digits[4]) * channels;
  at.on[AXIS_N] = item;
  return at;
}

FUNCTION Coordinates moved_to(Coordinates at, const index_t d, const index_t h, const index_t w) {
  at.on[AXIS_D] = d;
  at.on[AXIS_H] = h;
  at.on[AXIS_W] = w;
  return at;
}

FUNCTION index_t offset_of(const index_t* strides, const Coordinates at) {
  return at.on[AXIS_N] * strides[AXIS_N] + at.on[AXIS_C] * strides[AXIS_C] +
         at.on[AXIS_D] * strides[AXIS_D] + at.on[AXIS_H] * strides[AXIS_H] +
         at.on[AXIS_W] * strides[AXIS_W];
}

// Loads outside a tensor move into it and are then ignored. Having no branch, they can all be in
// flight at once.
FUNCTION index_t kept_within(const index_t at, const index_t extent) {
  return is_within(at, extent - 1) ? at : extent - 1;
}

FUNCTION index_t quotient(index_t dividend, const Divisor divisor) {
  divmod(&dividend, divisor);
  return dividend;
}
FUNCTION bool is_multiple(index_t dividend, const Divisor divisor) {
  return divmod(&dividend, divisor) == 0;
}
FUNCTION index_t steps_to_reach(const index_t distance, const Divisor step) {
  return distance > 0 ? quotient(distance + step.value - 1, step) : 0;
}

// Evenly spaced coordinates on one axis.
typedef struct {
  index_t first, step, count;
} Run;

// Past the run's end it gives the last member, and for an empty run `first`.
FUNCTION index_t member(const Run run, const index_t number) {
  return run.first + (run.count > 0 ? index_min(number, run.count - 1) : 0) * run.step;
}

FUNCTION Run taps_between(const PooledAxis axis, const index_t window, const index_t begin,
                          const index_t end) {
  const index_t start = window * axis.stride.value - axis.pad;
  const index_t skipped = steps_to_reach(begin - start, axis.dilation);
  const Run run = {
      start + skipped * axis.dilation.value, axis.dilation.value,
      index_min(steps_to_reach(end - start, axis.dilation), axis.taps.value) - skipped};
  return run;
}

// The elements of x in a window.
FUNCTION Run taps_of(const PooledAxis axis, const index_t window) {
  return taps_between(axis, window, 0, axis.input.value);
}

// The windows that hold an element of x.
FUNCTION Run windows_of(const PooledAxis axis, const index_t element) {
  const index_t padded = element + axis.pad;
  const index_t reach = (axis.taps.value - 1) * axis.dilation.value;
  const index_t lowest = steps_to_reach(padded - reach, axis.stride);
  index_t last = index_min(quotient(padded, axis.stride), axis.output - 1);
  while (!NO_DILATION && last >= lowest &&
         !is_multiple(padded - last * axis.stride.value, axis.dilation))
    --last;
  const index_t count = steps_to_reach(last + 1 - lowest, axis.period);
  const Run run = {count > 0 ? last - (count - 1) * axis.period.value : 0, axis.period.value,
                   count};
  return run;
}

FUNCTION i32 counted_taps(const PooledAxis axis, const index_t window) {
  if (WHOLE_WINDOWS) return axis.taps.value;
  return taps_between(axis, window, axis.counted_begin, axis.counted_end).count;
}

// What the mean of a window is divided by.
FUNCTION i32 divisor_of(const PoolShape* shape, const Coordinates window) {
  return counted_taps(axis_of(shape, AXIS_D), window.on[AXIS_D]) *
         counted_taps(axis_of(shape, AXIS_H), window.on[AXIS_H]) *
         counted_taps(axis_of(shape, AXIS_W), window.on[AXIS_W]);
}

// A run for each spatial axis.
typedef struct {
  Run d, h, w;
} Box;

FUNCTION Box box_of_taps(const PoolShape* shape, const Coordinates window) {
  const Box box = {taps_of(axis_of(shape, AXIS_D), window.on[AXIS_D]),
                   taps_of(axis_of(shape, AXIS_H), window.on[AXIS_H]),
                   taps_of(axis_of(shape, AXIS_W), window.on[AXIS_W])};
  return box;
}

FUNCTION Coordinates box_member(const Box box, const Coordinates at, const index_t d,
                                const index_t h, const index_t w) {
  return moved_to(at, member(box.d, d), member(box.h, h), member(box.w, w));
}

FUNCTION bool box_has(const Box box, const index_t d, const index_t h, const index_t w) {
  return (d < box.d.count) & (h < box.h.count) & (w < box.w.count);
}

// Loops over the numbers d, h and w. Where the most that a run can have is compiled in, as MOST_H
// and MOST_W, the loops are unrolled and go past the ends of shorter runs.
#ifdef MOST_W
#define FOR_EACH_IN(box, d, h, w)             \
  for (index_t d = 0; d < (box).d.count; ++d) \
    UNROLL_FOR(h, MOST_H)                     \
      UNROLL_FOR(w, MOST_W)
#else
#define FOR_EACH_IN(box, d, h, w)               \
  for (index_t d = 0; d < (box).d.count; ++d)   \
    for (index_t h = 0; h < (box).h.count; ++h) \
      for (index_t w = 0; w < (box).w.count; ++w)
#endif
