// The arguments of the kernels slices_*.cl and segment_*.cl.
#pragma once

#include "backends/common/dialect/arguments.h"

typedef struct {
  index_t count;  // Of work-items' words.
  index_t row_stride, weight_stride;
  index_t has_sources, has_weights, in_place;
  Divisor words;  // In a slice.
} SliceShape;

typedef struct {
  index_t items, item_stride, column_stride;
  index_t columns, extents[8];
  index_t segments;       // If not 0, `starts` has one more, and `sources` is written.
  index_t into_segments;  // The index names the source and the segment the slice, not the reverse.
} LocateShape;

// Neighbouring work-items take a band of one row's words, and then that band of the next row.
typedef struct {
  Divisor band, items;
} PutOrder;

typedef struct {
  Divisor strips;       // In a slice.
  Divisor rows, words;  // In the strip of a work-group.
} SearchShape;

typedef struct {
  index_t items;
  index_t table_bits;  // 0 if the table has a place for each key.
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
