// The argument of rope.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t items;
  Divisor pieces;            // Work-items along a head.
  index_t head_size, pairs;  // D and R / 2.
  index_t table_rows;
  index_t x_head, y_head;                      // From one head to the next,
  index_t cos_row, sin_row;                    // from one position to the next,
  index_t x_step, y_step, cos_step, sin_step;  // and from one element to the next.
} RopeShape;
