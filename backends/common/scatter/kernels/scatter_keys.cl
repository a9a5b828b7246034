// The first step of a sorted scatter: each entry's number, keyed by the number of its slot.
// The host defines the macros of scatter_lines.cl.

#include "backends/common/scatter/kernels/grouping.cl"
#include "backends/common/scatter/kernels/scatter_lines.cl"

KERNEL(GROUP_SIZE) key_entries(LINE_PARAMETERS, BUFFER(Keyed, unsorted)) {
  OPEN_LINES();
  OPEN(Keyed, unsorted);
  if (global_id() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, global_id(), at);
  const index_t slot = checked_index(fault, index_at(index, at[AT_INDEX], settings), line.extent);
  const Keyed keyed = {slot < 0 ? 0 : at[AT_ACCUMULATOR] + slot * line.steps[AT_ACCUMULATOR],
                       global_id()};
  unsorted[global_id()] = keyed;
}
