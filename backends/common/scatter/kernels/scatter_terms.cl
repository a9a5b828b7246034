// The terms of a sorted scatter, as grouping_total.cl needs them. An item is an entry's number.

typedef Tally Total;

typedef struct {
  GLOBAL const Pack* column;  // Of src.
  const Walk* entries;        // Without the axes along which the index repeats.
  Settings settings;
} Terms;

FUNCTION Pack pack_of(const Terms* terms, const index_t item) {
  index_t at[ROLES] = {0};
  Walk_locate(terms->entries, item, at);
  return terms->column[at[AT_SRC]];
}

FUNCTION Total term_of(const Terms* terms, const index_t item) {
  const Pack pack = pack_of(terms, item);
  return tally_of(pack.lane, 0, terms->settings);
}

FUNCTION Total no_terms(const Terms* terms) { return empty_tally(terms->settings); }

FUNCTION Total joined(const Terms* terms, const Total a, const Total b) {
  return joined_tallies(a, b, terms->settings);
}
