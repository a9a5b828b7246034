// The arguments of the kernels that group items by key; see grouping.hpp.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t places, tiles, keys, shift;
} SortShape;

// Totals of whole blocks of places, so that no work-item walks a long group alone. A block of level
// n has 2^(n * shift) places, and `columns` totals.
typedef struct {
  index_t places, columns, shift, levels;
} BlockTree;
