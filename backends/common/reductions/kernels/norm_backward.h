// The argument of norm_backward.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t rows, length;
  index_t x_pitch, dy_pitch, dx_pitch;  // From one row to the next.
  index_t clusters;                     // Or work-groups, without them.
} NormRows;
