// Comes before a tiled kernel of grouped_matmul. Each work-group checks all the offsets, writes one
// entry of the table of row tiles, and clears its share of the rows past the last end. After a bad
// offset every tile is empty, and y is left as it is.
//
//   OFFSET_TYPE, Y_TYPE, GROUP_SIZE

#include "backends/common/dialect/faults.cl"
#include "backends/common/products/kernels/row_tiles.h"

KERNEL(GROUP_SIZE)
row_tiles(BUFFER(const OFFSET_TYPE, offsets), BUFFER(Y_TYPE, y), BUFFER(Fault, fault),
          const GroupedShape shape, const Divisor tile_rows, BUFFER(RowTile, table)) {
  OPEN(const OFFSET_TYPE, offsets);
  OPEN(Y_TYPE, y);
  OPEN(Fault, fault);
  OPEN(RowTile, table);
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");  // The tiled kernel sets itself up meanwhile.
#endif
  SHARED OFFSET_TYPE ends[GROUP_SIZE];  // Loaded side by side, since each would miss the cache.
  const index_t own = group_id();
  RowTile tile = {0, 0, 0, 0};
  index_t start = 0;
  bool is_valid = true;
  for (index_t first = 0; first < shape.groups; first += GROUP_SIZE) {
    const int count = index_min(GROUP_SIZE, shape.groups - first);
    if (local_id() < count) ends[local_id()] = offsets[(first + local_id()) * shape.offsets_stride];
    sync_group();
    for (int i = 0; i < count && is_valid; ++i) {
      const OFFSET_TYPE end = ends[i];
      is_valid = end >= start && end <= shape.rows;
      if (!is_valid) {
        if (global_id() == 0) record_fault(fault, INVALID_LENGTHS, end, start, shape.rows);
        break;
      }
      index_t tiles = end - start + shape.tile_rows - 1;
      divmod(&tiles, tile_rows);
      if (is_within(own - tile.count, tiles)) {
        tile.group = first + i;
        tile.first_row = start + (own - tile.count) * shape.tile_rows;
        tile.rows = index_min(shape.tile_rows, end - tile.first_row);
      }
      tile.count += tiles;
      start = end;
    }
    sync_group();
  }
  if (!is_valid) tile.rows = tile.count = 0;
  if (local_id() == 0) table[own] = tile;
  for (index_t row = start + own; is_valid && row < shape.rows; row += shape.tiles) {
    for (index_t column = local_id(); column < shape.columns; column += GROUP_SIZE) {
      y[row * shape.y_row_stride + column * shape.y_column_stride] = 0;
    }
  }
}
