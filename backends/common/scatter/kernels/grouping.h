// The arguments of the kernels that group items by key; see grouping.hpp.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t places, tiles, keys, shift;
} SortShape;

// The order of the groups: by bucket, and then by digit. With no bucket bits it is that of the
// keys.
typedef struct {
  index_t bucket_bits, digits;
  index_t has_hot_key;  // See grouping_buckets.cl.
} KeyMap;

typedef struct {
  index_t places, tiles, keys, stride;
  KeyMap map;
} BucketShape;

// Totals of whole blocks of places, so that no work-item walks a long group alone. A block of level
// n has 2^(n * shift) places, and `columns` totals.
typedef struct {
  index_t places, columns, shift, levels;
  KeyMap map;
} BlockTree;
