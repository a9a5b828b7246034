// The argument of gather_slices.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t count;           // Words of y.
  index_t extent, stride;  // Of the indexed axis of x.
} GatherShape;
