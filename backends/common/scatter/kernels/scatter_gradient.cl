// The gradient of every reduction but `mul`, from the accumulators that scatter_atomic.cl
// leaves. With `is_dx` the walk is over slots; without, it is over entries and `gradient` is dsrc.
// The host defines the macros of scatter_accumulator.cl.

#include "backends/common/scatter/kernels/scatter_accumulator.cl"

KERNEL(GROUP_SIZE)
share_gradient(LINE_PARAMETERS, BUFFER(const Word, values), BUFFER(const index_t, marks),
               BUFFER(Element, gradient), const index_t is_dx) {
  OPEN_LINES();
  OPEN(const Word, values);
  OPEN(const index_t, marks);
  OPEN(Element, gradient);
  if (global_id() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, global_id(), at);
  const index_t slot =
      is_dx ? 0 : checked_index(fault, index_at(index, at[AT_INDEX], settings), line.extent);
  if (slot < 0) return;

  const index_t accumulator = at[AT_ACCUMULATOR] + slot * line.steps[AT_ACCUMULATOR];
  const index_t mark = settings.marks == NO_MARKS ? 0 : marks[accumulator];
  Element share = y[at[AT_Y] + slot * line.steps[AT_Y]].lane[0];
  if (is_dx && (settings.reduction == REDUCE_ASSIGN || !settings.include_self)) {
    if (mark != 0) share = 0;
  } else if (settings.reduction == REDUCE_ASSIGN) {
    if (mark != at[AT_POSITION] + 1) share = 0;
  } else if (settings.reduction == REDUCE_MEAN) {
    share = stored(divided(widened(share), mark + settings.include_self));
  } else if (picks_best(settings)) {
    const Number best = decoded(values[accumulator], settings);
    const Number self = widened(x[at[AT_X] + slot * line.steps[AT_X]].lane[0]);
    const Number term = is_dx ? self : widened(src[at[AT_SRC]].lane[0]);
    const index_t ties = mark + (settings.include_self && self == best);
    share = stored(best != best ? best : term == best ? divided(widened(share), ties) : 0);
  }
  gradient[is_dx ? at[AT_DX] : at[AT_DSRC]] = share;
}
