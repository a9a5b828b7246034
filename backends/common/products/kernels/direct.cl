// One work-item per element of y. It takes every contraction; with CONSTANT_SHAPE the compiler
// unrolls the window and folds the index arithmetic away.

#include "backends/common/products/kernels/epilogue.cl"

KERNEL(GROUP_SIZE) direct(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const index_t flat = global_id();
  if (flat >= s->groups * s->rows * s->columns) return;
  const Element element = element_at(s, flat);
  const Epilogue group = at_group(s, epilogue, element.group, 0);
  const sum_t b_zero = b_zero_point(s, group, element.column);
  const Coordinates output = row_coordinates(s, element.row);
  const index_t a_group = group_offset(s, &s->a, element.group);
  const index_t b_column = group_offset(s, &s->b, element.group) + element.column * s->b.outer;

  sum_t sum = 0;
  for (index_t z = 0; z < s->window[0].taps.value; ++z) {
    for (index_t v = 0; v < s->window[1].taps.value; ++v) {
      for (index_t u = 0; u < s->window[2].taps.value; ++u) {
        const Coordinates tap = {0, {z, v, u}};
        index_t a_tap;
        if (!locate_tap(s, output, tap, &a_tap)) continue;
        const index_t b_tap = b_column + spatial_offset(&s->b, tap);
        for (index_t channel = 0; channel < s->channels; ++channel) {
          const A_TYPE left = a[a_group + a_tap + channel_offset(&s->a, channel)];
          const B_TYPE right = b[b_tap + channel_offset(&s->b, channel)];
          sum += A_VALUE(left) * B_VALUE(right, b_zero);
        }
      }
    }
  }
  store(s, at_row(s, group, element.row), element.column, sum);
}
