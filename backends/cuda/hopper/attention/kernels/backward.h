// The arguments of the backward kernels.
#pragma once

#include "backends/common/attention/kernels/attention.h"

typedef struct {
  index_t padded_queries, padded_keys;  // A head's rows in the workspace: whole tiles.
  Divisor split;                        // Tiles that share the same keys, and take steps in turn.
} BackwardShape;

// A gradient, and the rows of its sums.
typedef struct {
  AttentionStrides strides;
  index_t rows, columns;
  Divisor heads, strips_per_head;
} RoundedSums;
