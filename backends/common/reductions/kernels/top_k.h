// The arguments of top_k's kernels.
#pragma once

#include "backends/common/dialect/arguments.h"

enum { SORT_CAPACITY = 1024 };  // Entries that one work-group sorts; a power of two.

typedef struct {
  u64 infinity;  // Its bits, or 0 for an integer type.
  u64 flipped;   // The bits that turn an ascending key into one that puts the wanted end first.
} KeyOrder;

typedef struct {
  f32 factor;  // From the scale of x to that of the values.
  i32 x_zero_point, zero_point;
  i32 has_wide_indices;
} TopKOutput;

// For the kernels that take long lines.
typedef struct {
  index_t first_line, lines;  // Those of this launch.
  index_t length, k;
  index_t strides[3];    // Along a line, in x, the values and the indices.
  index_t vector_shift;  // The logarithm of the vectors in a chunk.
  Divisor chunks;        // The most in a line.
} Selection;
