// Sends each item's row to its slice, a word at a time, in any order.
//
//   ADDS   through atomics, for f32 and f64; otherwise no two items have one key
//   STEPS  words per work-item, all in flight at once
//   GROUP_SIZE

FUNCTION void put(GLOBAL Word* target, const Word word, const sum_t weight) {
#if ADDS
  const Total term = plus_word(zero_total(), weight, word);
  GLOBAL ELEMENT* const sums = (GLOBAL ELEMENT*)target;
#if LANES == 4
  atomic_add4_global_f32(sums, term.lane[0], term.lane[1], term.lane[2], term.lane[3]);
#else
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    PASTE(atomic_add_global_, ELEMENT)(sums + lane, term.lane[lane]);
  }
#endif
#else
  *target = word;
#endif
}

KERNEL(GROUP_SIZE)
put_slices(BUFFER(const Keyed, keyed), BUFFER(const index_t, sources), BUFFER(const Word, rows),
           BUFFER(const WEIGHT, weights), BUFFER(Word, target), const SliceShape shape) {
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
  UNROLL for (int step = 0; step < STEPS; ++step) {
    index_t item = least(first + step * GROUP_SIZE, shape.count - 1);
    SliceAxes_locate(&shape.within, take_digit(&item, shape.words), at[step]);
    located[step] = keyed[item];
    at[step][IN_ROWS] += row_offset(&shape, sources, item);
    weight[step] = weight_of(&shape, weights, item);
  }
  Word words[STEPS];
  UNROLL for (int step = 0; step < STEPS; ++step) words[step] = rows[at[step][IN_ROWS]];
  UNROLL for (int step = 0; step < STEPS; ++step) {
    if (first + step * GROUP_SIZE >= shape.count || located[step].item < 0) continue;
    SliceAxes_locate(&shape.keys, located[step].key, at[step]);
    put(target + at[step][IN_TARGET], words[step], weight[step]);
  }
}
