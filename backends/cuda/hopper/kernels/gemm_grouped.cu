// grouped_matmul on wgmma and TMA: gemm_wgmma.cu over the row tiles that row_tiles.cl has listed.
// A tile fetches past the end of its group, and stores up to it.

#include "backends/cuda/hopper/kernels/tile_store.cu"

// Calls `work(tile, end_row)` on this block's tiles. They go down bands of a few row tiles, so that
// those that run together share both factors in cache.
template <class Work>
FUNCTION void for_each_row_tile(const Shape* s, const RowTile* table, Work work) {
  constexpr int band_height = 16;
  const index_t down = table[0].count, across = s->grid.per_matrix.value;
  for (index_t flat = blockIdx.x / CLUSTER; flat < down * across; flat += gridDim.x / CLUSTER) {
    const index_t top = flat / (band_height * across) * band_height, within = flat - top * across;
    const index_t height = index_min(band_height, down - top);
    const RowTile rows = table[top + within % height];
    const index_t column = (within / height * CLUSTER + cluster_rank()) * TILE_N;
    work(Tile{rows.group, rows.first_row, column, 0, 0, s->depth}, rows.first_row + rows.rows);
  }
}

// For a consumer with no rows in the tile, which so leaves the tensor cores to the others.
FUNCTION void pass_slices(const Slices& slices, Pipeline& pipeline) {
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    if (threadIdx.x % 128 / 32 >= CLUSTER) continue;
    pipeline.wait_until_full();
    release(pipeline.empty());
  }
  // The warps that release nothing have not waited, and must not get a whole ring ahead.
  named_barrier_wait(1 + threadIdx.x / 128, 128);
}

TILE_KERNEL gemm_grouped(CONTRACTION_PARAMETERS, FACTOR_MAP_PARAMETERS, MAP_PARAMETER y_map) {
  extern __shared__ __align__(1024) u8 memory[];
  const TileStore output(y_map, shared_address(memory));
  Pipeline pipeline = start_pipeline(shared_address(memory) + output.bytes, FACTOR_MAPS);
  DECLARE_CONTRACTION;

  const auto fetch = [&](const Tile& tile, index_t) {
    fetch_tile(s, tile, {a_map, a_edge_map}, {b_map, b_edge_map}, pipeline);
  };
  const auto multiply = [&](Tile tile, index_t end_row) {
    const int first_block = consumer_index() * blocks;
    const bool is_idle = word_of_lane(tile.row + 64 * first_block >= end_row, 0);
    if (is_idle) return pass_slices(Slices(s, tile), pipeline);
    TileSums sums = {};
    multiply_slices(sums, Slices(s, tile), first_block, pipeline);
    tile.group = 0;  // All groups share y.
    output.store(s, tile, epilogue, VectorBias<blocks>(s, epilogue, 0, 0, 0), sums, first_block,
                 [&](index_t) { return end_row; });
  };
  take_roles(
      pipeline, [&] { for_each_row_tile(s, row_tiles, fetch); }, [] {},
      [&] {
        for_each_row_tile(s, row_tiles, multiply);
        output.finish();
      });
}
