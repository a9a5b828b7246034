// The arguments of the kernels slices_*.cl and segment_*.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t count;  // Of work-items' words.
  index_t row_stride, weight_stride;
  index_t has_sources, has_weights, has_start, in_place;
  Divisor words;  // In a slice.
  Divisor items;  // If above 1, their count: rows lie side by side, and neighbours take one word of
                  // each.
} SliceShape;

typedef struct {
  index_t items, item_stride, column_stride;
  index_t columns, extents[8];
  index_t segments;       // If not 0, `starts` has one more, and `sources` is written.
  index_t into_segments;  // The index names the source and the segment the slice, not the reverse.
} LocateShape;

typedef struct {
  index_t items, table_bits;
} ClaimShape;

typedef struct {
  index_t items, team_shift, product_stride;
} DotShape;

typedef struct {
  index_t makes_blocks;
  index_t by_items;  // Each key's first item makes its slice, which spares visits to all others.
} TotalWalk;

typedef struct {
  index_t table_rows, index_stride;
} SegmentShape;

typedef struct {
  index_t segments, stride, total;
  index_t share;  // Lengths per work-item.
  index_t makes_totals, has_totals;
} LengthsShape;
