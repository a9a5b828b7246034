// The geometry of a pool, in the forward op's terms: x also stands for dx, and y for dy.
#pragma once

#include "backends/common/dialect/arguments.h"

// Coordinates and strides are in this order.
enum { AXIS_W, AXIS_H, AXIS_D, AXIS_C, AXIS_N, POOL_RANK };

typedef struct {
  Divisor input, taps, stride, dilation;
  Divisor period;  // The distance between windows that share an element.
  index_t output, pad;
  index_t counted_begin, counted_end;  // Taps in this range count in the divisor of a mean.
} PooledAxis;

typedef struct {
  index_t items, elements;  // Work-items or teams; the elements of x.
  // A work-item's number, lowest digit first: channels, W, H, D, channels, and then the batch.
  // One of the two channel digits has the extent 1.
  Divisor digits[POOL_RANK];
  PooledAxis axes[3];
  index_t x_strides[POOL_RANK], y_strides[POOL_RANK], index_strides[POOL_RANK];
  index_t flat_strides[POOL_RANK];  // Of the logical x, which indices count in.
} PoolShape;
