// Adds the partial sums that `a` holds, as [split][group][row][column], and applies the epilogue.
// The order is fixed, so a split sum stays deterministic.

KERNEL(GROUP_SIZE) combine(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const index_t flat = (index_t)group_id() * GROUP_SIZE + local_id();
  const index_t count = s->groups * s->rows * s->columns;
  if (flat >= count) return;
  const Element element = element_at(s, flat);
  const index_t first = (element.group * s->rows + element.row) * s->columns + element.column;
  sum_t sum = 0;
  for (index_t split = 0; split < s->splits; ++split) sum += a[first + split * count];
  store(s, at_row(s, at_group(s, epilogue, element.group, 0), element.row), element.column, sum);
}
