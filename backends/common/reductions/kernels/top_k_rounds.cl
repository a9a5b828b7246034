// top_k of short lines, which a team holds in registers. Each round finds the next entry.
// The host defines the macros of top_k_order.cl and line_tiling.cl.

#include "backends/common/reductions/kernels/top_k_order.cl"
// After Element is declared.
#include "backends/common/reductions/kernels/line_tiling.cl"

FUNCTION Entry earlier_entry(const Entry a, const Entry b) { return precedes(b, a) ? b : a; }
DEFINE_ALL_REDUCE(earliest_in_team, Entry, earlier_entry)

KERNEL(GROUP_SIZE) top_k_rounds(TOP_K_PARAMETERS, const index_t k, TILING_PARAMETERS) {
  OPEN_TOP_K;
  DECLARE_SCRATCH(Entry, scratch);
  const WorkItem item = work_item(&tiling, &kept, &along);
  index_t strides[VIEWS];
  UNROLL_FOR(view, VIEWS) strides[view] = Along_stride(&along, view);

  Key keys[BATCH];
  u32 waiting = 0;  // A bit for each key that is still to be taken.
  UNROLL_FOR(step, BATCH)
    keys[step] = load_vector(x, &item, 0, item.first + step * item.team, 0).lane[0];
  UNROLL_FOR(step, BATCH) {
    keys[step] = key_of(keys[step], order);
    if (item.first + step * item.team < item.end) waiting |= 1U << step;
  }

  for (index_t ordinal = 0; ordinal < k; ++ordinal) {
    Key best_key = ~(Key)0;
    int best = -1;
    UNROLL for (int step = BATCH - 1; step >= 0; --step) {
      if ((waiting >> step & 1) && keys[step] <= best_key) best_key = keys[step], best = step;
    }
    const Entry mine = entry_of(best_key, best < 0 ? NOWHERE : item.first + best * item.team);
    const Entry first = earliest_in_team(mine, item.team, item.width, scratch);
    if (best >= 0 && first.place == mine.place) {
      waiting ^= 1U << best;
      EMIT(item.start, strides, ordinal, mine.place);
    }
  }
}
