// How grouped_matmul's rows are shared out. Only the device knows where its groups end.
#pragma once

#include "backends/common/dialect/arguments.h"

// The rows of one group that a work-group takes. A table has these in order, and then empty ones.
typedef struct {
  index_t group, first_row, rows;
  index_t count;  // Of those in the table that are not empty.
} RowTile;

// The argument of row_tiles.cl and grouped_direct.cl.
typedef struct {
  index_t groups, rows, columns, depth, tile_rows, tiles;
  index_t offsets_stride, a_row_stride, a_depth_stride, b_group_stride, b_depth_stride,
      b_column_stride, y_row_stride, y_column_stride;
} GroupedShape;
