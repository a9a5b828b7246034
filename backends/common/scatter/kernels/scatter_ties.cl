// The gradient of min and max, once the entries are grouped by slot. One reading of a slot's terms
// finds the best and counts its ties, and a second, from the cache, gives each term its share.
// The host defines the macros of scatter_grouped.cl.

#include "backends/common/scatter/kernels/scatter_grouped.cl"

typedef struct {
  Word best[COLUMNS], ties[COLUMNS];
} Total;

FUNCTION Total total_of_pack(const Pack pack, const ScatterSettings settings) {
  Total total;
  UNROLL_FOR(lane, COLUMNS) {
    // The two zeros tie.
    total.best[lane] = encoded(widened(pack.lane[lane]) == 0 ? 0 : pack.lane[lane], settings);
    total.ties[lane] = 1;
  }
  return total;
}

FUNCTION Total term_of(const Terms* terms, const index_t item) {
  return total_of_pack(pack_of(terms, item), terms->settings);
}

FUNCTION Total no_terms(const Terms* terms) {
  const Total none = {{0}, {0}};
  return none;
}

FUNCTION Total joined(const Terms* terms, Total a, const Total b) {
  UNROLL_FOR(lane, COLUMNS) {
    const Word best = a.best[lane] > b.best[lane] ? a.best[lane] : b.best[lane];
    a.ties[lane] =
        (a.best[lane] == best ? a.ties[lane] : 0) + (b.best[lane] == best ? b.ties[lane] : 0);
    a.best[lane] = best;
  }
  return a;
}

#include "backends/common/scatter/kernels/grouping_total.cl"

// A slot's best terms, and the gradient that each of those gets.
typedef struct {
  Number best[COLUMNS];
  Pack share;
} Winners;

FUNCTION Winners winners_of(const Terms* terms, const GroupedColumn* column, const index_t begin,
                            const index_t end, const Pack self, const Pack dy) {
  Total total = total_of(terms, column, begin, end);
  if (terms->settings.include_self)
    total = joined(terms, total, total_of_pack(self, terms->settings));
  Winners winners;
  UNROLL_FOR(lane, COLUMNS) {
    const Number best = winners.best[lane] = decoded(total.best[lane], terms->settings);
    winners.share.lane[lane] = share_of_best(dy.lane[lane], best, best, total.ties[lane]);
  }
  return winners;
}

FUNCTION Pack gradient_of(Pack pack, const Winners* winners) {
  UNROLL_FOR(lane, COLUMNS) {
    const Number best = winners->best[lane];
    pack.lane[lane] =
        widened(pack.lane[lane]) == best || best != best ? winners->share.lane[lane] : 0;
  }
  return pack;
}

// `dsrc` is this column's.
FUNCTION void share_among(const Terms* terms, GLOBAL const Keyed* sorted, GLOBAL Pack* dsrc,
                          const index_t begin, const index_t end, const Winners* winners) {
  for (index_t first = begin; first < end; first += LOADS_IN_FLIGHT) {
    index_t at[LOADS_IN_FLIGHT][ROLES] = {{0}};
    Pack packs[LOADS_IN_FLIGHT];
    UNROLL_FOR(each, LOADS_IN_FLIGHT) {
      Walk_locate(terms->entries, sorted[index_min(first + each, end - 1)].item, at[each]);
      packs[each] = terms->column[at[each][AT_SRC]];
    }
    UNROLL_FOR(each, LOADS_IN_FLIGHT) {
      if (first + each < end) dsrc[at[each][AT_DSRC]] = gradient_of(packs[each], winners);
    }
  }
}

// Such a slot would keep one work-item busy for too long.
FUNCTION bool is_crowded(const index_t begin, const index_t end, const BlockTree tree) {
  return end - begin > (index_t)1 << tree.shift;
}

// The walk is over the blocks of one level.
KERNEL(GROUP_SIZE) total_blocks(SORTED_PARAMETERS) {
  OPEN_COLUMN();
  total_block(&terms, &column, at[AT_POSITION]);
}

// The walk is over slots.
KERNEL(GROUP_SIZE) share_in_slots(SORTED_PARAMETERS, BUFFER(Pack, dx), BUFFER(Pack, dsrc)) {
  OPEN_COLUMN();
  OPEN(Pack, dx);
  OPEN(Pack, dsrc);
  const index_t begin = starts[at[AT_ACCUMULATOR]], end = starts[at[AT_ACCUMULATOR] + 1];
  const Pack self = x[at[AT_X]], dy = y[at[AT_Y]], nothing = {{0}};
  if (begin == end && !settings.include_self) {
    dx[at[AT_DX]] = dy;
    return;
  }
  const Winners winners = winners_of(&terms, &column, begin, end, self, dy);
  dx[at[AT_DX]] = settings.include_self ? gradient_of(self, &winners) : nothing;
  if (!is_crowded(begin, end, tree))
    share_among(&terms, sorted, dsrc + at[AT_DSRC], begin, end, &winners);
}

// The walk is over blocks of places. A crowded slot has the first or the last of each that it
// meets.
KERNEL(GROUP_SIZE) share_in_crowds(SORTED_PARAMETERS, BUFFER(Pack, dsrc)) {
  OPEN_COLUMN();
  OPEN(Pack, dsrc);
  const index_t first = at[AT_POSITION] << tree.shift;
  const index_t past = index_min(first + ((index_t)1 << tree.shift), tree.places);
  for (int is_last = 0; is_last < 2; ++is_last) {
    const Keyed own = sorted[is_last ? past - 1 : first];
    const index_t begin = starts[own.key], end = starts[own.key + 1];
    if (!is_crowded(begin, end, tree) || (is_last && begin <= first)) continue;
    index_t entry[ROLES] = {0};
    Walk_locate(&entries, own.item, entry);
    const index_t slot =
        checked_index(fault, index_at(index, entry[AT_INDEX], settings), line.extent);
    if (slot < 0) return;
    const Winners winners =
        winners_of(&terms, &column, begin, end, x[at[AT_X] + entry[AT_X] + slot * line.steps[AT_X]],
                   y[at[AT_Y] + entry[AT_Y] + slot * line.steps[AT_Y]]);
    share_among(&terms, sorted, dsrc + at[AT_DSRC], is_last ? begin : first, index_min(end, past),
                &winners);
  }
}
