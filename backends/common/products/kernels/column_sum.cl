// The one-row contraction whose `a` is all ones: the gradient of a bias.
//
//   TILE_N  the columns of a work-group

#include "backends/common/products/kernels/epilogue.cl"

#define DEPTH_LANES (GROUP_SIZE / TILE_N)

KERNEL(GROUP_SIZE) column_sum(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  SHARED sum_t partial[TILE_N][DEPTH_LANES + 1];
  const Tile tile = tile_at(s, group_id(), 1, TILE_N);
  const int item = local_id();
  const int lane = s->b_along_depth ? item % DEPTH_LANES : item / TILE_N;
  const int slot = s->b_along_depth ? item / DEPTH_LANES : item % TILE_N;
  const index_t column = index_min(tile.column + slot, s->columns - 1);
  const index_t first = group_offset(s, &s->b, tile.group) + column * s->b.outer;

  sum_t sum = 0;
  for (index_t depth = tile.depth_begin + lane; depth < tile.depth_end; depth += DEPTH_LANES) {
    sum += WIDEN(B_TYPE, b[first + b_depth_offset(s, depth_coordinates(s, depth))]);
  }
  partial[slot][lane] = sum;
  sync_group();

  if (item >= TILE_N || tile.column + item >= s->columns) return;
  sum = 0;
  for (int other = 0; other < DEPTH_LANES; ++other) sum += partial[item][other];
  store(s, at_group(s, epilogue, tile.group, tile.split), tile.column + item, sum);
}
