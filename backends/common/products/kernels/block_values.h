// How a kernel finds the scale, or the zero, of an element of a matrix.
#pragma once

#include "backends/common/dialect/arguments.h"

enum { no_values, f32_values, f16_values, bf16_values };

// A tensor with a value for each block of a matrix.
typedef struct {
  index_t format;         // One of the above.
  Divisor rows, columns;  // Of a block.
  index_t row_stride, column_stride;
} Blocks;

// Those of scaled_matmul.
typedef struct {
  Blocks a_scale, b_scale, b_zero;
} FactorBlocks;
