// A gather straight from global memory. The walk is over entries, and an item takes BATCH of them.
// The host defines BATCH, and the macros of scatter_lines.cl.

#include "backends/common/scatter/kernels/scatter_lines.cl"

KERNEL(GROUP_SIZE) gather_entries(LINE_PARAMETERS) {
  OPEN_LINES();
  const index_t first = (index_t)group_id() * GROUP_SIZE * BATCH + local_id();
  index_t at[BATCH][ROLES] = {{0}};
  i64 indices[BATCH], bad_index = 0;
  UNROLL_FOR(each, BATCH) {
    Walk_locate(&walk, index_min(first + each * GROUP_SIZE, line.items - 1), at[each]);
    indices[each] = index_at(index, at[each][AT_INDEX], settings);
  }
  Pack packs[BATCH] = {{{0}}};
  UNROLL_FOR(each, BATCH) {
    const index_t slot = slot_of(indices[each], line.extent, &bad_index);
    if (slot >= 0) packs[each] = y[at[each][AT_Y] + slot * line.steps[AT_Y]];
  }
  checked_index(fault, bad_index, line.extent);
  UNROLL_FOR(each, BATCH) {
    if (first + each * GROUP_SIZE < line.items) src[at[each][AT_SRC]] = packs[each];
  }
}
