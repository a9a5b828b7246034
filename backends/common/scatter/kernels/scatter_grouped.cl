// What the kernels share that walk entries grouped by slot. Lines that repeat one index are the
// columns of one grouping, and each walk runs over those columns too.
//
//   HAS_ONE_LIST  1 if all lines have the same index, so that an entry's number is its position
//   and the macros of scatter_accumulator.cl

#include "backends/common/scatter/kernels/grouping.cl"
#include "backends/common/scatter/kernels/scatter_accumulator.cl"

// For grouping_total.cl. An item is an entry's number.
typedef struct {
  GLOBAL const Pack* column;  // Of src.
  const Walk* entries;        // Without the axes along which the index repeats.
  ScatterSettings settings;
} Terms;

FUNCTION index_t entry_offset(const Terms* terms, const index_t item, const Role role) {
  if (HAS_ONE_LIST) return item * Walk_stride(terms->entries, role);
  index_t at[ROLES] = {0};
  Walk_locate(terms->entries, item, at);
  return at[role];
}

FUNCTION Pack pack_of(const Terms* terms, const index_t item) {
  return terms->column[entry_offset(terms, item, AT_SRC)];
}

#define SORTED_PARAMETERS                                                                          \
  LINE_PARAMETERS, const Walk entries, BUFFER(const Keyed, sorted), BUFFER(const index_t, starts), \
      BUFFER(Total, blocks), const BlockTree tree

#define OPEN_SORTED()          \
  OPEN_LINES();                \
  OPEN(const Keyed, sorted);   \
  OPEN(const index_t, starts); \
  OPEN(Total, blocks)

// Of the team `number` on a walk of `teams`. A team past the end stays for its warp's shuffles, and
// must write nothing.
#define ENTER_COLUMN(walk, teams, number)                     \
  const bool is_spare = (number) >= (teams);                  \
  if (TEAM == 1 && is_spare) return;                          \
  index_t at[ROLES] = {0};                                    \
  Walk_locate(&walk, is_spare ? 0 : (number), at);            \
  const Terms terms = {src + at[AT_SRC], &entries, settings}; \
  const GroupedColumn column = {sorted, blocks + at[AT_COLUMN], tree}

#define OPEN_COLUMN() \
  OPEN_SORTED();      \
  ENTER_COLUMN(walk, line.items, team_id())
