// A gather straight from global memory. The walk is over entries, and an item takes BATCH of them.

KERNEL(GROUP_SIZE) gather_entries(LINE_PARAMETERS) {
  OPEN_LINES();
  const index_t first = (index_t)group_id() * GROUP_SIZE * BATCH + local_id();
  index_t at[BATCH][ROLES] = {{0}};
  i64 indices[BATCH], stray = 0;
  UNROLL for (int each = 0; each < BATCH; ++each) {
    Walk_locate(&walk, least(first + each * GROUP_SIZE, line.items - 1), at[each]);
    indices[each] = index_at(index, at[each][AT_INDEX], settings);
  }
  Pack packs[BATCH] = {{{0}}};
  UNROLL for (int each = 0; each < BATCH; ++each) {
    const index_t slot = slot_of(indices[each], line.extent, &stray);
    if (slot >= 0) packs[each] = y[at[each][AT_Y] + slot * line.steps[AT_Y]];
  }
  checked_index(fault, stray, line.extent);
  UNROLL for (int each = 0; each < BATCH; ++each) {
    if (first + each * GROUP_SIZE < line.items) src[at[each][AT_SRC]] = packs[each];
  }
}
