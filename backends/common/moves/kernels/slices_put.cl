// Sends each item's row to its slice, a word at a time, in any order.
//
//   ADDS   through atomics, for f32 and f64; otherwise no two items have one key
//   STEPS  words per work-item, all in flight at once
//   and the macros of slices.cl

#include "backends/common/dialect/atomics.cl"
#include "backends/common/moves/kernels/slices.cl"

FUNCTION void put(GLOBAL Word* target, const Word word, const sum_t weight) {
#if ADDS
  const Total term = plus_word(zero_total(), weight, word);
  GLOBAL ELEMENT* const sums = (GLOBAL ELEMENT*)target;
#if LANES == 4
  atomic_add4_global_f32(sums, term.lane[0], term.lane[1], term.lane[2], term.lane[3]);
#else
  UNROLL_FOR(lane, LANES) {
    PASTE(atomic_add_global_, ELEMENT)(sums + lane, term.lane[lane]);
  }
#endif
#else
  *target = word;
#endif
}

KERNEL(GROUP_SIZE)
slices_put(BUFFER(const Keyed, keyed), BUFFER(const index_t, sources), BUFFER(const Word, rows),
           BUFFER(const WEIGHT, weights), BUFFER(Word, target), SLICE_PARAMETERS) {
  OPEN(const Keyed, keyed);
  OPEN(const index_t, sources);
  OPEN(const Word, rows);
  OPEN(const WEIGHT, weights);
  OPEN(Word, target);
  const index_t first = (index_t)group_id() * (GROUP_SIZE * STEPS) + local_id();

  // The row of an item that is struck out is still there to read, which spares the loads a branch.
  index_t at[STEPS][3] = {{0}};
  Keyed located[STEPS];
  sum_t weight[STEPS];
  UNROLL_FOR(step, STEPS) {
    index_t outer = index_min(first + step * GROUP_SIZE, shape.count - 1);
    const bool by_columns = shape.items.value > 1;
    const index_t inner = divmod(&outer, by_columns ? shape.items : shape.words);
    const index_t item = by_columns ? inner : outer;
    SliceAxes_locate(&within, by_columns ? outer : inner, at[step]);
    located[step] = keyed[item];
    at[step][IN_ROWS] += row_offset(&shape, sources, item);
    weight[step] = weight_of(&shape, weights, item);
  }
  Word words[STEPS];
  UNROLL_FOR(step, STEPS) words[step] = rows[at[step][IN_ROWS]];
  UNROLL_FOR(step, STEPS) {
    if (first + step * GROUP_SIZE >= shape.count || located[step].item < 0) continue;
    SliceAxes_locate(&keys, located[step].key, at[step]);
    put(target + at[step][IN_TARGET], words[step], weight[step]);
  }
}
