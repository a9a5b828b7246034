// The argument of split_k_reduce.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  Divisor groups, rows, columns;
} OutputExtents;
