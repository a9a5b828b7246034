// The gradient of every reduction but `mul`, from the accumulators that scatter_atomic.cl
// leaves. The first work-groups walk over entries, for dsrc, and the others over slots, for dx.
// The host defines the macros of scatter_accumulator.cl.

#include "backends/common/scatter/kernels/scatter_accumulator.cl"

KERNEL(GROUP_SIZE)
share_gradient(LINE_PARAMETERS, BUFFER(const Word, values), BUFFER(const index_t, marks),
               BUFFER(Pack, dx), BUFFER(Pack, dsrc), const Walk slots, const index_t slot_count) {
  OPEN_LINES();
  OPEN(const Word, values);
  OPEN(const index_t, marks);
  OPEN(Pack, dx);
  OPEN(Pack, dsrc);
  const index_t entry_groups = ceil_div(line.items, GROUP_SIZE);
  const bool is_dx = (index_t)group_id() >= entry_groups;
  const index_t own = ((index_t)group_id() - (is_dx ? entry_groups : 0)) * GROUP_SIZE + local_id();
  if (own >= (is_dx ? slot_count : line.items)) return;
  index_t at[ROLES] = {0};
  if (is_dx) {
    Walk_locate(&slots, own, at);
  } else {
    Walk_locate(&walk, own, at);
  }
  const index_t slot =
      is_dx ? 0 : checked_index(fault, index_at(index, at[AT_INDEX], settings), line.extent);
  if (slot < 0) return;

  const index_t accumulator = at[AT_ACCUMULATOR] + slot * line.steps[AT_ACCUMULATOR];
  const index_t mark = settings.marks == NO_MARKS ? 0 : marks[accumulator];
  const Pack nothing = {{0}};
  Pack shares = y[at[AT_Y] + slot * line.steps[AT_Y]];
  if (is_dx && (settings.reduction == REDUCE_ASSIGN || !settings.include_self)) {
    if (mark != 0) shares = nothing;
  } else if (settings.reduction == REDUCE_ASSIGN) {
    if (mark != at[AT_POSITION] + 1) shares = nothing;
  } else if (settings.reduction == REDUCE_MEAN) {
    UNROLL_FOR(lane, LANES) {
      shares.lane[lane] = stored(divided(widened(shares.lane[lane]), mark + settings.include_self));
    }
  } else if (LANES == 1 && picks_best(settings)) {
    const Number best = decoded(values[accumulator], settings);
    const Number self = widened(x[at[AT_X] + slot * line.steps[AT_X]].lane[0]);
    const Number term = is_dx ? self : widened(src[at[AT_SRC]].lane[0]);
    shares.lane[0] =
        share_of_best(shares.lane[0], term, best, mark + (settings.include_self && self == best));
  }
  *(is_dx ? dx + at[AT_DX] : dsrc + at[AT_DSRC]) = shares;
}
