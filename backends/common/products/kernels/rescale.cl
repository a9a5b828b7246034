// Scales a matrix by blocks: a factor before a plain product, or the sums after one.
//
//   X_TYPE, X_BITS, Y_TYPE, GROUP_SIZE
//   RUN          adjacent elements of a row that a work-item takes
//   ADDS_OFFSET  1 if the offset is a bias, which is added last; 0 if it is a zero, taken off first

#include "backends/common/products/kernels/block_values.cl"
#include "backends/common/products/kernels/narrow_runs.cl"
#include "backends/common/products/kernels/rescale.h"

DEFINE_RUN_LOADER(load_x, X_TYPE, X_BITS, RUN)
DECLARE_VECTOR(RunY, Y_TYPE, RUN)

KERNEL(GROUP_SIZE)
rescale(BUFFER(const X_TYPE, x), BUFFER(Y_TYPE, y), BUFFER(const u8, offset_data),
        BUFFER(const u8, first_data), BUFFER(const u8, second_data), const RescaleShape shape) {
  OPEN(const X_TYPE, x);
  OPEN(Y_TYPE, y);
  OPEN(const u8, offset_data);
  OPEN(const u8, first_data);
  OPEN(const u8, second_data);
  index_t row = global_id();
  if (row >= shape.runs) return;
  const index_t column = divmod(&row, shape.runs_per_row) * RUN;
  const BlockValues offset = block_values(offset_data, shape.offset, 0, 0),
                    first = block_values(first_data, shape.first_scale, 1, 1),
                    second = block_values(second_data, shape.second_scale, 2, 1);

  float values[RUN], offsets[RUN], firsts[RUN], seconds[RUN];
  load_x(x, row * shape.x_row_stride + column * shape.x_column_stride, values);
  read_block_values(&offset, row, column, RUN, offsets);
  read_block_values(&first, row, column, RUN, firsts);
  read_block_values(&second, row, column, RUN, seconds);
  RunY run;
  UNROLL_FOR(i, RUN) {
    const float scale = firsts[i] * seconds[i];
    const float value =
        ADDS_OFFSET ? values[i] * scale + offsets[i] : (values[i] - offsets[i]) * scale;
    run.lane[i] = NARROW(Y_TYPE, value);
  }
  STORE_VECTOR(RunY, y + (row * shape.y_row_stride + column * shape.y_column_stride), run);
}
