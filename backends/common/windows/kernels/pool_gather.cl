// The general pool: a work-item, or a team of them, has one window in LANES neighbouring channels.
//
//   HAS_TEAMS  1 if 2^team_bits work-items take turns at the taps
//   LANES, GROUP_SIZE, and the macros of pool_forward.cl

#include "backends/common/windows/kernels/pool_forward.cl"

#define TAPS_AT_ONCE 4

DECLARE_VECTOR(Elements, X_TYPE, LANES)

FUNCTION void take_tap(Partial* partials, GLOBAL const X_TYPE* x, const PoolShape* shape,
                       const Coordinates tap, bool inside, const Scale x_scale) {
#if !TAKES_MAXIMUM && IS_FLOAT && LANES == 8
  // Clearing the words of a tap outside takes half the instructions that clearing its lanes does.
  DECLARE_VECTOR(Words, u32, 4)
  union {
    Words words;
    Elements elements;
  } loaded = {LOAD_VECTOR(Words, x + offset_of(shape->x_strides, tap))};
  UNROLL_FOR(word, 4) loaded.words.lane[word] = inside ? loaded.words.lane[word] : 0;
  const Elements elements = loaded.elements;
  inside = true;
#else
  const Elements elements = LOAD_VECTOR(Elements, x + offset_of(shape->x_strides, tap));
#endif
  const index_t flat = offset_of(shape->flat_strides, tap);
  UNROLL_FOR(lane, LANES) {
    // A tap outside repeats one inside, which cannot change a maximum.
    partials[lane] =
        merged(partials[lane],
               partial_of_tap(elements.lane[lane], flat + lane * shape->flat_strides[AXIS_C],
                              inside || (TAKES_MAXIMUM && !HAS_INDICES), x_scale));
  }
}

#if HAS_TEAMS
#include "backends/common/dialect/group.cl"

FUNCTION Partial merged_in_any_order(const Partial a, const Partial b) {
  return HAS_INDICES && b.winner < a.winner ? merged(b, a) : merged(a, b);
}
DEFINE_ALL_REDUCE(merged_in_team, Partial, merged_in_any_order)
#endif

KERNEL(GROUP_SIZE) pool_gather(POOL_PARAMETERS, const i32 team_bits) {
  OPEN(const X_TYPE, x);
  OPEN(Y_TYPE, y);
  OPEN(INDICES_TYPE, indices);
  const int bits = HAS_TEAMS ? team_bits : 0;
  const int turn = local_id() & ((1 << bits) - 1);
  const index_t item = (index_t)group_id() * (GROUP_SIZE >> bits) + (local_id() >> bits);
  if (!HAS_TEAMS && item >= shape.items) return;
  const Coordinates window = tile_origin(&shape, index_min(item, shape.items - 1), 1, 1, LANES);
  const Box taps = box_of_taps(&shape, window);

  Partial partials[LANES];
  const index_t first = offset_of(shape.flat_strides, box_member(taps, window, 0, 0, 0));
  UNROLL_FOR(lane, LANES) {
    partials[lane] = empty_partial(first + lane * shape.flat_strides[AXIS_C]);
  }
#if HAS_TEAMS
  const index_t count =
      taps.d.count * axis_of(&shape, AXIS_H).taps.value * axis_of(&shape, AXIS_W).taps.value;
  for (index_t batch = turn; batch < count; batch += TAPS_AT_ONCE << bits) {
    UNROLL_FOR(ahead, TAPS_AT_ONCE) {
      index_t d = batch + (ahead << bits);
      const index_t w = divmod(&d, axis_of(&shape, AXIS_W).taps);
      const index_t h = divmod(&d, axis_of(&shape, AXIS_H).taps);
      take_tap(partials, x, &shape, box_member(taps, window, d, h, w), box_has(taps, d, h, w),
               x_scale);
    }
  }
  SHARED Partial scratch[ALL_REDUCE_SLOTS(1)];
  UNROLL_FOR(lane, LANES) {
    partials[lane] = merged_in_team(partials[lane], 1 << bits, 1, scratch);
  }
#else
  FOR_EACH_IN(taps, d, h, w) {
    take_tap(partials, x, &shape, box_member(taps, window, d, h, w), box_has(taps, d, h, w),
             x_scale);
  }
#endif
  if (turn == 0 && item < shape.items) {
    store_results(y, indices, &shape, window, 0, partials, x_scale, y_zero_point);
  }
}
