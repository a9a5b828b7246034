// The argument of splice.cl. All of it counts words.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t count;          // Of y.
  index_t first, length;  // The places that src fills.
  index_t src_shift;      // What src's offset would be at the first of those, if it began with y.
} SpliceShape;
