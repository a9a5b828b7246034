// What the tiled attention kernels multiply. A work-group holds one tile of rows, queries or keys,
// and streams tiles of the other kind past it. tile_products.cl does that on any GPU,
// tile_products_mma.cl on tensor cores and tile_products_cpu.cl on a CPU. All give the same names:
//
//   OWN_ROWS, TILE    the rows of the held tile, and of a streamed one
//   lanes_t           a float for each of LANES held rows; an item has OWN_VECTORS of them
//   own_row(i)        the first row of an item's vector i
//   Pairs             [j][i]: a number for each pair of streamed_row(j) and an item's held rows
//   Sums              [c][i]: an item's columns of a result for its held rows
//   FOR_STREAMED, FOR_COLUMNS         loops over j and c
//   DECLARE_TILE_ROOM                 a pointer to the shared memory that the rest need
//   hold_rows, stage_rows             before the products, for held and for streamed rows
//   dot_products, add_products, store_rows
//   greatest_of_row, total_of_row     over the items that share a held row
//   exp_of, sync_tile

#include "backends/common/attention/kernels/attention_mask.cl"

// A tile of an operand. A row whose offset is negative is read as zeros, and not written.
typedef struct {
  GLOBAL ELEMENT* data;
  SHARED_POINTER const index_t* offsets;
  index_t stride;  // Within a row.
  int width;
  bool of_values;  // Whether they are as wide as v's, rather than k's. A constant.
  int count;       // Later rows are absent.
} Rows;

FUNCTION Rows tile_rows(GLOBAL const ELEMENT* data, SHARED_POINTER const index_t* offsets,
                        const AttentionStrides strides, index_t width, const bool of_values,
                        int count) {
  Rows rows;
  rows.data = (GLOBAL ELEMENT*)data;
  rows.offsets = offsets;
  rows.stride = strides.column;
  rows.width = width;
  rows.of_values = of_values;
  rows.count = count;
  return rows;
}

#define head_rows(shape, data, offsets, strides, count) \
  tile_rows(data, offsets, strides, (shape)->head_size, false, count)
#define value_rows(shape, data, offsets, strides, count) \
  tile_rows(data, offsets, strides, (shape)->value_size, true, count)

FUNCTION float element_of(const Rows* rows, int row, int column) {
  const index_t offset = rows->offsets[row];
  if (offset < 0 || column >= rows->width) return 0;
  return WIDEN(ELEMENT, rows->data[offset + column * rows->stride]);
}

#define STATIC_TILE_ROOM(name)   \
  SHARED TileRoom name##_memory; \
  SHARED_POINTER TileRoom* const name = &name##_memory
#define FOR_OWN(i) UNROLL_FOR(i, OWN_VECTORS)
#define FOR_EACH_IN_GROUP(at, count) for (int at = local_id(); at < (count); at += GROUP_SIZE)
