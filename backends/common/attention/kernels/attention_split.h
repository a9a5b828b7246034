// The argument of kernels that may split the keys among work-groups, and of attention_merge.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

// The query heads that share a key head are taken together, so that they read each key once: a
// row is a query and, running fastest, one of those heads.
typedef struct {
  Divisor splits, tiles, key_heads, rows;  // Tiles and rows are those of one key head.
  index_t has_lse;
} AttentionSplit;
