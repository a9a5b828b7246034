// A scatter without atomics, once the entries are grouped by slot. Lines that repeat one index are
// the columns of one grouping, and each walk here runs over those columns too.
// The host defines the macros of scatter_accumulator.cl.

#include "backends/common/scatter/kernels/grouping.cl"
#include "backends/common/scatter/kernels/scatter_accumulator.cl"

// The terms of a sorted scatter, as grouping_total.cl needs them. An item is an entry's number.
typedef Accumulator Total;

typedef struct {
  GLOBAL const Pack* column;  // Of src.
  const Walk* entries;        // Without the axes along which the index repeats.
  ScatterSettings settings;
} Terms;

FUNCTION Pack pack_of(const Terms* terms, const index_t item) {
  index_t at[ROLES] = {0};
  Walk_locate(terms->entries, item, at);
  return terms->column[at[AT_SRC]];
}

FUNCTION Total term_of(const Terms* terms, const index_t item) {
  const Pack pack = pack_of(terms, item);
  return accumulator_of(pack.lane, 0, terms->settings);
}

FUNCTION Total no_terms(const Terms* terms) { return empty_accumulator(terms->settings); }

FUNCTION Total joined(const Terms* terms, const Total a, const Total b) {
  return joined_accumulators(a, b, terms->settings);
}

#include "backends/common/scatter/kernels/grouping_total.cl"

#define SORTED_PARAMETERS                                                                          \
  LINE_PARAMETERS, const Walk entries, BUFFER(const Keyed, sorted), BUFFER(const index_t, starts), \
      BUFFER(Total, blocks), const BlockTree tree

#define OPEN_COLUMN()                                         \
  OPEN_LINES();                                               \
  OPEN(const Keyed, sorted);                                  \
  OPEN(const index_t, starts);                                \
  OPEN(Total, blocks);                                        \
  if (global_id() >= line.items) return;                      \
  index_t at[ROLES] = {0};                                    \
  Walk_locate(&walk, global_id(), at);                        \
  const Terms terms = {src + at[AT_SRC], &entries, settings}; \
  const GroupedColumn column = {sorted, blocks + at[AT_COLUMN], tree}

// The walk is over the blocks of one level.
KERNEL(GROUP_SIZE) total_blocks(SORTED_PARAMETERS) {
  OPEN_COLUMN();
  total_block(&terms, &column, at[AT_POSITION]);
}

// The walk is over slots.
KERNEL(GROUP_SIZE) total_slots(SORTED_PARAMETERS) {
  OPEN_COLUMN();
  const index_t begin = starts[at[AT_ACCUMULATOR]], end = starts[at[AT_ACCUMULATOR] + 1];
  Pack results = {{0}};
  if (begin == end || (settings.include_self && settings.reduction != REDUCE_ASSIGN))
    results = x[at[AT_X]];
  if (begin < end && settings.reduction == REDUCE_ASSIGN) {
    results = pack_of(&terms, sorted[end - 1].item);
  } else if (begin < end) {
    Total total = total_of(&terms, &column, begin, end);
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
  for (int is_after = 0; is_after < 2; ++is_after) {
    const index_t bound = starts[own.key + is_after];
    product =
        joined(&terms, product,
               total_of(&terms, &column, is_after ? place + 1 : bound, is_after ? bound : place));
  }
  UNROLL_FOR(lane, COLUMNS) {
    pack.lane[lane] = result_of(product.value[lane], 0, settings);
  }
  dsrc[at[AT_DSRC]] = pack;
}
