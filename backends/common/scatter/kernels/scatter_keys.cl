// The first step of a sorted scatter: each entry's number, keyed by the number of its slot.

KERNEL(GROUP_SIZE) key_entries(LINE_PARAMETERS, BUFFER(Keyed, unsorted)) {
  OPEN_LINES();
  OPEN(Keyed, unsorted);
  if (item_number() >= line.items) return;
  index_t at[ROLES] = {0};
  Walk_locate(&walk, item_number(), at);
  const index_t slot = checked_index(fault, index_at(index, at[AT_INDEX], settings), line.extent);
  const Keyed keyed = {slot < 0 ? 0 : at[AT_TALLY] + slot * line.steps[AT_TALLY], item_number()};
  unsorted[item_number()] = keyed;
}
