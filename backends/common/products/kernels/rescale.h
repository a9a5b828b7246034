// The argument of rescale.cl.
#pragma once

#include "backends/common/products/kernels/block_values.h"

typedef struct {
  index_t runs;  // In all.
  Divisor runs_per_row;
  index_t x_row_stride, x_column_stride, y_row_stride, y_column_stride;
  Blocks offset, first_scale, second_scale;
} RescaleShape;
