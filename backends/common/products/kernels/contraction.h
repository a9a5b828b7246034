// What a contraction's kernels know of it; contraction.hpp explains the terms.
#pragma once

#include "backends/common/dialect/arguments.h"

enum { max_group_axes = 6, window_axes = 3 };

typedef struct {
  index_t group[max_group_axes];
  index_t outer, channel, spatial[window_axes];
  index_t block_shift;  // log2 of the channel block.
} Strides;

typedef struct {
  Divisor outputs, taps;
  index_t input, stride, dilation, input_dilation, pad;
} WindowAxis;

// Tiles go down bands of a few columns, so that those that run together share operands in cache.
enum { band_width = 8 };
typedef struct {
  index_t tiles, last_band;
  Divisor per_matrix, per_band, last_width, groups;
} TileGrid;

typedef struct {
  TileGrid grid;
  index_t groups, rows, columns, depth, channels;
  index_t group_rank;
  Divisor group_axes[max_group_axes];  // Innermost first.
  // The batch count if it runs fastest within a row index, else 1; the same for channels in depth.
  Divisor inner_batch, inner_channels;
  WindowAxis window[window_axes];
  index_t stored_outputs;  // Of the last axis; see SPARE_OUTPUTS in epilogue.cl.
  Strides a, b, y, bias, side, scales;
  // Which way neighbouring work-items should go to touch neighbouring addresses.
  index_t a_along_depth, b_along_depth, y_along_columns;
  // Each split sums `split_depth` terms, and writes `split_stride` after the one before.
  index_t splits, split_depth, split_stride;
  index_t has_bias, has_side, relu, a_zero_point, y_zero_point;
} Shape;
