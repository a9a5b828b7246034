// An implicit GEMM on wgmma and TMA, for sm_90a. The two blocks of a cluster each fetch half of the
// operand that they share, for both. The included files list what the host defines.

#include "backends/cuda/hopper/kernels/tile_store.cu"

TILE_KERNEL wgmma_tiles(CONTRACTION_PARAMETERS, FACTOR_MAP_PARAMETERS, MAP_PARAMETER y_map,
                        const int real_batch) {
  extern __shared__ __align__(1024) u8 memory[];
  const TileStore output(y_map, shared_address(memory));
  Pipeline pipeline = start_pipeline(shared_address(memory) + output.bytes, FACTOR_MAPS);
  DECLARE_CONTRACTION;

  const auto fetch = [&](const Tile& tile) {
    if (sums_over_windows) fetch_gradient_tile(s, tile, a_map, {b_map, b_edge_map}, pipeline);
    if (!sums_over_windows) fetch_tile(s, tile, {a_map, a_edge_map}, {b_map, b_edge_map}, pipeline);
  };
  int turn = -1;
  const auto multiply = [&](const Tile& tile) {
    const Slices slices(s, tile);
    if (PING_PONG && ++turn % 2 != consumer_index())
      return pipeline.skip(slices.end - slices.first);
    const int first_block = PING_PONG ? 0 : consumer_index() * blocks;
    const VectorBias<blocks> bias(s, epilogue, tile.group, tile.row + 64 * first_block,
                                  tile.column);
    output.prefetch(s, tile, epilogue, first_block);
    TileSums sums = {};
    if (PING_PONG && turn > 0) wait_for_turn();
    multiply_slices(sums, slices, first_block, pipeline);
    output.store(s, tile, epilogue, bias, sums, first_block, [&](index_t row) {
      if (!sums_over_windows) return s->rows;
      return index_min(s->rows, row - row_coordinates(s, row).index + real_batch);
    });
  };
  take_roles(
      pipeline, [&] { for_each_tile(s, fetch); }, [] {},
      [&] {
        for_each_tile(s, multiply);
        output.finish();
      });
}
