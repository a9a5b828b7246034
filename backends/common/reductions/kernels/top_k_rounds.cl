// top_k of short lines, which a run holds in registers. Each round finds the next rank.

FUNCTION Rank earlier_rank(const Rank a, const Rank b) { return precedes(b, a) ? b : a; }
DEFINE_ALL_REDUCE(earliest_of_all, Rank, earlier_rank)

KERNEL(GROUP_SIZE) top_k_rounds(TOP_K_PARAMETERS, const index_t k, const Sweep sweep) {
  OPEN_TOP_K;
  DECLARE_SCRATCH(Rank, scratch);
  const Seat seat = take_seat(&sweep);
  index_t steps[VIEWS];
  EACH(view, VIEWS) steps[view] = sweep.along.strides[view][0];

  Key keys[BATCH];
  u32 waiting = 0;  // A bit for each key that is still to be taken.
  EACH(at, BATCH) keys[at] = load_slot(x, &sweep, &seat, 0, seat.first + at * seat.run, 0).lane[0];
  EACH(at, BATCH) {
    keys[at] = key_of(keys[at], order);
    if (seat.first + at * seat.run < seat.end) waiting |= 1U << at;
  }

  for (index_t ordinal = 0; ordinal < k; ++ordinal) {
    Key best_key = ~(Key)0;
    int best = -1;
    UNROLL for (int at = BATCH - 1; at >= 0; --at) {
      if ((waiting >> at & 1) && keys[at] <= best_key) best_key = keys[at], best = at;
    }
    const Rank mine = rank_of(best_key, best < 0 ? NOWHERE : seat.first + best * seat.run);
    const Rank first = OVER_RUN(earliest_of_all, mine, seat, scratch);
    if (best >= 0 && first.place == mine.place) {
      waiting ^= 1U << best;
      EMIT(seat.start, steps, ordinal, mine.place);
    }
  }
}
