// The argument of winograd.cl: a tensor that is cut in tiles, and the order of their points.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  Divisor inner, across, down;
  index_t tiles, channels;
  index_t
      tiles_are_inner;  // The points are [point][channel][tile], or else [point][tile][channel].
  index_t height, width, top, left;
  index_t image, channel, line, pixel;  // The tensor's strides.
} WinogradTiling;
