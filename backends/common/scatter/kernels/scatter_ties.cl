// The gradient of min and max, once the entries are grouped by slot. One reading of a slot's terms
// finds the best and counts its ties, and a second, from the cache, gives each term its share.
// The host defines the macros of scatter_grouped.cl and scatter_best.cl.

#include "backends/common/scatter/kernels/scatter_best.cl"
#include "backends/common/scatter/kernels/scatter_grouped.cl"

FUNCTION Total term_of(const Terms* terms, const index_t item) {
  return total_of_pack(pack_of(terms, item), terms->settings);
}

FUNCTION Total no_terms(const Terms* terms) { return empty_total(); }

FUNCTION Total joined(const Terms* terms, const Total a, const Total b) {
  return joined_totals(a, b);
}

#include "backends/common/scatter/kernels/grouping_total.cl"

// A slot's best scores, and the gradient that each term with one gets.
typedef struct {
  Score best[SCORES];
  Pack share;
} Winners;

FUNCTION Winners winners_of(Total total, const Pack self, const Pack dy,
                            const ScatterSettings settings) {
  if (settings.include_self) total = joined_totals(total, total_of_pack(self, settings));
  Winners winners;
  UNROLL_FOR(each, SCORES) winners.best[each] = total.best[each];
  UNROLL_FOR(lane, COLUMNS) {
    Number best = number_in(&total, lane);
#if IS_FLOAT
    if (best != best) best = float_of(0x7fc00000);  // The same NaN, in whatever order terms came.
#endif
    // A slot with no terms has no ties to divide by.
    const index_t ties = total.ties[lane] > 1 ? total.ties[lane] : 1;
    winners.share.lane[lane] = share_of_best(dy.lane[lane], best, best, ties);
  }
  return winners;
}

// `dsrc` is this column's.
FUNCTION void share_among(const Terms* terms, GLOBAL const Keyed* sorted, GLOBAL Pack* dsrc,
                          const Span span, const Winners* winners) {
  _Pragma("unroll 1") for (index_t first = span.begin; first < span.end; first += LOADS_IN_FLIGHT) {
    index_t items[LOADS_IN_FLIGHT];
    UNROLL_FOR(each, LOADS_IN_FLIGHT)
      items[each] = sorted[index_min(first + each, span.end - 1)].item;
    Pack packs[LOADS_IN_FLIGHT];
    UNROLL_FOR(each, LOADS_IN_FLIGHT) packs[each] = pack_of(terms, items[each]);
    UNROLL_FOR(each, LOADS_IN_FLIGHT) {
      const Pack gradient =
          where_best(packs[each], winners->best, &winners->share, terms->settings);
      if (first + each < span.end) dsrc[entry_offset(terms, items[each], AT_DSRC)] = gradient;
    }
  }
}

// Such a slot would keep its team busy for too long.
FUNCTION bool is_crowded(const Span span, const BlockTree tree) {
  return span.end - span.begin > (index_t)TEAM << tree.shift;
}

// The walk is over the blocks of one level.
KERNEL(GROUP_SIZE) total_blocks(SORTED_PARAMETERS) {
  OPEN_COLUMN();
  total_block(&terms, &column, at[AT_POSITION]);
}

// The first work-groups walk over blocks of places, for the terms of crowded slots: such a slot has
// the first or the last place of each block that it meets. The others walk over slots.
RESIDENT_KERNEL(GROUP_SIZE, 4)
share_among_ties(SORTED_PARAMETERS, BUFFER(Pack, dx), BUFFER(Pack, dsrc), const Walk crowds,
                 const index_t crowd_teams) {
  OPEN_SORTED();
  OPEN(Pack, dx);
  OPEN(Pack, dsrc);
  const index_t slot_team =
      team_id() - ceil_div(crowd_teams, GROUP_SIZE / TEAM) * (GROUP_SIZE / TEAM);
  if (slot_team >= 0) {
    ENTER_COLUMN(walk, line.items, slot_team);
    const Span span = span_of(at[AT_ACCUMULATOR], starts, tree.map);
    const Pack self = x[at[AT_X]], dy = y[at[AT_Y]];
    const Winners winners = winners_of(team_total(&terms, &column, span), self, dy, settings);
    if (is_spare) return;
    if (team_member() == 0) {
      Pack gradient = {{0}};
      if (span.begin == span.end) gradient = dy;
      if (settings.include_self)
        gradient = where_best(self, winners.best, &winners.share, settings);
      dx[at[AT_DX]] = gradient;
    }
    if (!is_crowded(span, tree))
      share_among(&terms, sorted, dsrc + at[AT_DSRC], share_of(span), &winners);
    return;
  }

  ENTER_COLUMN(crowds, crowd_teams, team_id());
  if (is_spare || team_member() > 0) return;
  const index_t first = at[AT_POSITION] << tree.shift;
  const index_t past = index_min(first + ((index_t)1 << tree.shift), tree.places);
  _Pragma("unroll 1") for (int is_last = 0; is_last < 2; ++is_last) {
    const Keyed own = sorted[is_last ? past - 1 : first];
    const Span span = span_of(own.key, starts, tree.map);
    if (!is_crowded(span, tree) || (is_last && span.begin <= first)) continue;
    index_t entry[ROLES] = {0};
    Walk_locate(&entries, own.item, entry);
    const index_t slot =
        checked_index(fault, index_at(index, entry[AT_INDEX], settings), line.extent);
    if (slot < 0) return;
    const Winners winners =
        winners_of(total_of(&terms, &column, span.begin, span.end),
                   x[at[AT_X] + entry[AT_X] + slot * line.steps[AT_X]],
                   y[at[AT_Y] + entry[AT_Y] + slot * line.steps[AT_Y]], settings);
    const Span met = {is_last ? span.begin : first, index_min(span.end, past)};
    share_among(&terms, sorted, dsrc + at[AT_DSRC], met, &winners);
  }
}
