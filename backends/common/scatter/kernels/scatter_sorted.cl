// A scatter without atomics, once the entries are grouped by slot.
// The host defines the macros of scatter_grouped.cl.

#include "backends/common/scatter/kernels/scatter_grouped.cl"

typedef Accumulator Total;

FUNCTION Total term_of(const Terms* terms, const index_t item) {
  const Pack pack = pack_of(terms, item);
  return accumulator_of(pack.lane, 0, terms->settings);
}

FUNCTION Total no_terms(const Terms* terms) { return empty_accumulator(terms->settings); }

FUNCTION Total joined(const Terms* terms, const Total a, const Total b) {
  return joined_accumulators(a, b, terms->settings);
}

#include "backends/common/scatter/kernels/grouping_total.cl"

// The walk is over the blocks of one level.
KERNEL(GROUP_SIZE) total_blocks(SORTED_PARAMETERS) {
  OPEN_COLUMN();
  total_block(&terms, &column, at[AT_POSITION]);
}

// The walk is over slots.
KERNEL(GROUP_SIZE) total_slots(SORTED_PARAMETERS) {
  OPEN_COLUMN();
  const Span span = span_of(at[AT_ACCUMULATOR], starts, tree.map);
  const index_t begin = span.begin, end = span.end;
  Pack results = {{0}};
  if (begin == end || (settings.include_self && settings.reduction != REDUCE_ASSIGN))
    results = x[at[AT_X]];
  Total total = no_terms(&terms);
  if (settings.reduction != REDUCE_ASSIGN) total = team_total(&terms, &column, span);
  if (is_spare || team_member() > 0) return;
  if (begin < end && settings.reduction == REDUCE_ASSIGN) {
    results = pack_of(&terms, sorted[end - 1].item);
  } else if (begin < end) {
    if (settings.include_self)
      total = joined(&terms, total, accumulator_of(results.lane, 0, settings));
    UNROLL_FOR(lane, COLUMNS) {
      results.lane[lane] = result_of(total.value[lane], end - begin, settings);
    }
  }
  y[at[AT_Y]] = results;
}

// The gradient of `mul`: dy times a slot's other factors. It divides by nothing, so zeros and
// infinities need no rules. The walk is over sorted places.
KERNEL(GROUP_SIZE) multiply_others(SORTED_PARAMETERS, BUFFER(Pack, dsrc)) {
  OPEN_COLUMN();
  OPEN(Pack, dsrc);
  const index_t place = at[AT_POSITION];
  const Keyed own = sorted[place];
  Walk_locate(&entries, own.item, at);
  const index_t slot = checked_index(fault, index_at(index, at[AT_INDEX], settings), line.extent);
  if (slot < 0) return;

  Pack pack = y[at[AT_Y] + slot * line.steps[AT_Y]];
  Total product = accumulator_of(pack.lane, 0, settings);
  if (settings.include_self) {
    pack = x[at[AT_X] + slot * line.steps[AT_X]];
    product = joined(&terms, product, accumulator_of(pack.lane, 0, settings));
  }
  const Span span = span_of(own.key, starts, tree.map);
  for (int is_after = 0; is_after < 2; ++is_after) {
    product = joined(
        &terms, product,
        total_of(&terms, &column, is_after ? place + 1 : span.begin, is_after ? span.end : place));
  }
  UNROLL_FOR(lane, COLUMNS) {
    pack.lane[lane] = result_of(product.value[lane], 0, settings);
  }
  dsrc[at[AT_DSRC]] = pack;
}
