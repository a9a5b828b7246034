// The argument of scheduler.cu. A head is here whatever has tiles of its own.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t heads;  // Of all batches.
  index_t tiles_per_head;
  index_t section_heads;
  Divisor section_tiles, heads_per_batch;
} TileOrder;
