// The gradient of every reduction but `mul`, from the accumulators that scatter_atomic.cl
// leaves. With `is_dx` the walk is over slots; without, it is over entries and `gradient` is dsrc.
// The host defines the macros of scatter_accumulator.cl.

#include "backends/common/scatter/kernels/scatter_accumulator.cl"

KERNEL(GROUP_SIZE)
share_gradient(LINE_PARAMETERS, BUFFER(const Word, values), BUFFER(const index_t, marks),
               BUFFER(Pack, gradient), const index_t is_dx) {
  OPEN_LINES();
  OPEN(const Word, values);
  OPEN(const index_t, marks);
  OPEN(Pack, gradient);
  if (global_id() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, global_id(), at);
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
  gradient[is_dx ? at[AT_DX] : at[AT_DSRC]] = shares;
}
