// grouped_matmul with a work-item for each element of y. Each checks all the offsets, so that after
// a bad one nothing is written.
//
//   OFFSET_TYPE, A_TYPE, Y_TYPE, GROUP_SIZE

#include "backends/common/dialect/faults.cl"
#include "backends/common/products/kernels/row_tiles.h"

KERNEL(GROUP_SIZE)
grouped_direct(BUFFER(const OFFSET_TYPE, offsets), BUFFER(Y_TYPE, y), BUFFER(Fault, fault),
               const GroupedShape shape, BUFFER(const A_TYPE, a), BUFFER(const A_TYPE, b)) {
  OPEN(const OFFSET_TYPE, offsets);
  OPEN(Y_TYPE, y);
  OPEN(Fault, fault);
  OPEN(const A_TYPE, a);
  OPEN(const A_TYPE, b);
  const index_t row = global_id() / shape.columns, column = global_id() % shape.columns;
  index_t group = 0, start = 0;
  for (index_t i = 0; i < shape.groups; ++i) {
    const OFFSET_TYPE end = offsets[i * shape.offsets_stride];
    if (end < start || end > shape.rows) {
      if (global_id() == 0) record_fault(fault, INVALID_LENGTHS, end, start, shape.rows);
      return;
    }
    if (row >= end) group = i + 1;
    start = end;
  }
  if (row >= shape.rows) return;

  float sum = 0;
  for (index_t depth = 0; group < shape.groups && depth < shape.depth; ++depth) {
    const A_TYPE left = a[row * shape.a_row_stride + depth * shape.a_depth_stride];
    const A_TYPE right = b[group * shape.b_group_stride + depth * shape.b_depth_stride +
                           column * shape.b_column_stride];
    sum += WIDEN(A_TYPE, left) * WIDEN(A_TYPE, right);
  }
  y[row * shape.y_row_stride + column * shape.y_column_stride] = NARROW(Y_TYPE, sum);
}
