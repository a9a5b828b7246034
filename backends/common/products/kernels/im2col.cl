// im2col: writes `a` out as dense matrices [group][row][depth], with real zero for the padding.

#include "backends/common/products/kernels/contraction_index.cl"

KERNEL(GROUP_SIZE)
im2col(BUFFER(const A_TYPE, a), BUFFER(A_TYPE, matrices), const index_t row_pitch,
       const Shape shape) {
  OPEN(const A_TYPE, a);
  OPEN(A_TYPE, matrices);
  const Shape* const s = &shape;
  const index_t flat = global_id();
  if (flat >= s->groups * s->rows * s->depth) return;
  const index_t line = flat / s->depth, depth = flat % s->depth;
  const Coordinates tap = depth_coordinates(s, depth);
  index_t offset;
  const bool inside = locate_tap(s, row_coordinates(s, line % s->rows), tap, &offset);
  offset += group_offset(s, &s->a, line / s->rows) + channel_offset(&s->a, tap.index);
  matrices[line * row_pitch + depth] = inside ? a[offset] : (A_TYPE)s->a_zero_point;
}
