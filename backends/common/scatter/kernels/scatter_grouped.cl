// What the kernels share that walk entries grouped by slot. Lines that repeat one index are the
// columns of one grouping, and each walk runs over those columns too.
// The host defines the macros of scatter_accumulator.cl.

#include "backends/common/scatter/kernels/grouping.cl"
#include "backends/common/scatter/kernels/scatter_accumulator.cl"

// For grouping_total.cl. An item is an entry's number.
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
