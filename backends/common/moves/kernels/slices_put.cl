// Sends each item's row to its slice, a word at a time, in any order.
//
//   ADDS      through atomics, for f32 and f64; otherwise no two items have one key
//   STEPS     words per work-item, all in flight at once
//   LOCATES   1 if items get their keys here, and not from `keyed`
//   IN_BANDS  0 if the band of PutOrder is a whole row
//   and the macros of slices.cl and slices_key.cl

#include "backends/common/dialect/atomics.cl"
#include "backends/common/moves/kernels/slices.cl"
#include "backends/common/moves/kernels/slices_key.cl"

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
           BUFFER(const WEIGHT, weights), BUFFER(Word, target), BUFFER(const INDEX_TYPE, index),
           BUFFER(Fault, fault), const LocateShape list, const PutOrder order, SLICE_PARAMETERS) {
  OPEN(const Keyed, keyed);
  OPEN(const index_t, sources);
  OPEN(const Word, rows);
  OPEN(const WEIGHT, weights);
  OPEN(Word, target);
  OPEN(const INDEX_TYPE, index);
  OPEN(Fault, fault);
  const index_t first = (index_t)group_id() * (GROUP_SIZE * STEPS) + local_id();

  // The row of an item that is struck out is still there to read, which spares the loads a branch.
  index_t at[STEPS][3] = {{0}};
  Keyed located[STEPS];
  sum_t weight[STEPS];
  UNROLL_FOR(step, STEPS) {
    index_t outer = index_min(first + step * GROUP_SIZE, shape.count - 1);
    const index_t inner = divmod(&outer, order.band);
    const index_t item = IN_BANDS ? divmod(&outer, order.items) : outer;
    SliceAxes_locate(&within, (IN_BANDS ? outer * order.band.value : 0) + inner, at[step]);
    const Keyed own = {LOCATES ? key_of_item(index, item, &list) : 0, item};
    located[step] = own;
    if (!LOCATES) located[step] = keyed[item];
    at[step][IN_ROWS] += row_offset(&shape, sources, item);
    weight[step] = weight_of(&shape, weights, item);
  }
  Word words[STEPS];
  UNROLL_FOR(step, STEPS) words[step] = rows[at[step][IN_ROWS]];
  index_t bad_item = -1;
  UNROLL_FOR(step, STEPS) {
    if (first + step * GROUP_SIZE >= shape.count || located[step].item < 0) continue;
    if (LOCATES && located[step].key < 0) {
      bad_item = located[step].item;
      continue;
    }
    SliceAxes_locate(&keys, located[step].key, at[step]);
    put(target + at[step][IN_TARGET], words[step], weight[step]);
  }
  if (bad_item >= 0) report_item(fault, index, bad_item, &list);
}
