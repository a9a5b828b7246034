// How a launch of expr.cl shares out its rows; expr_cursor.cl explains the terms.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t rows, row_vectors;  // Counted in vectors, on the axis that those lie along.
  index_t row_elements;
  index_t full_vectors;   // Those at the start of a row that are not partial.
  index_t lane_extent;    // In elements, of the axis that vectors lie along.
  index_t team;           // Work-items of one group on a row: a power of two.
  index_t width;          // Rows in a group: GROUP_SIZE / team.
  index_t inner_bits;     // The logarithm of whichever of those two counts neighbouring items.
  index_t partial_count;  // Totals of a row that a launch leaves for later ones.
  Divisor parts;          // Groups on a row.
} ExprShape;
