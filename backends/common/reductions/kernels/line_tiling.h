// How a launch shares out lines; line_tiling.cl explains the terms.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t lines;   // Counted in vectors, with COLUMNS.
  index_t length;  // Of a line, in elements.
  index_t team_bits, width_bits;
  index_t parts, part_vectors;  // Each part of a line goes to a work-group of its own.
  Divisor tiles;                // Work-groups for each part.
} LineTiling;
