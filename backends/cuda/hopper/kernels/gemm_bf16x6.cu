// A strict f32 implicit GEMM on wgmma, for any strides and window; bf16x6.cl has the arithmetic.
//
// Each warpgroup has one job. The loader copies slices of both operands, still in f32. The splitter
// turns those of `b` into planes in shared memory. Two consumers split their rows of `a` in
// registers, and multiply. While one's products run, the other adds up its last partial sums and
// splits its next slice.
//
//   PACKED_B          1 if pack_planes.cu has split `b`; there is then no splitter
//   CONSUMER_COLUMNS  TILE_N, or half of it in a tile of 64 rows
//   and those of cluster_sums.cu, vector_bias.cu and tile_loader.cl

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/cuda/hopper/kernels/b_planes.cu"
#include "backends/cuda/hopper/kernels/cluster_sums.cu"
#include "backends/cuda/hopper/kernels/tma.cu"
#include "backends/cuda/hopper/kernels/vector_bias.cu"

// A stage holds the planes of `b`, the slice of `a`, and unless it is packed the slice of `b`.
constexpr int a_start = 3 * plane_bytes, b_start = a_start + TILE_M * 128;
constexpr int first_consumer = PACKED_B ? 1 : 2;
// Wide consumers take registers from the other warpgroups.
constexpr bool moves_registers = CONSUMER_COLUMNS > (PACKED_B ? 96 : 64);

DEFINE_WGMMA(wgmma, CONSUMER_COLUMNS, bf16, bf16, 0, 0)

#define FOR_SLICES(depth, tile)                                                      \
  _Pragma("unroll 1") for (index_t depth = tile.depth_begin; depth < tile.depth_end; \
                           depth += SLICE_DEPTH, pipeline.advance())

FUNCTION void load_tile(const Shape* s, const Tile& tile, const f32* a, const f32* b,
                        const u8* packed_b, Pipeline& pipeline) {
  a += group_offset(s, &s->a, tile.group);
  b += group_offset(s, &s->b, tile.group);
  packed_b += packed_offset(s, tile.group, tile.column, tile.depth_begin);
  Position a_rows[MOST_OWN_ROWS(TILE_M)], b_rows[MOST_OWN_ROWS(TILE_N)];
  locate_rows(s, OPERAND_A, a_rows, tile.row);
  locate_rows(s, OPERAND_B, b_rows, tile.column);
  FOR_SLICES(depth, tile) {
    barrier_wait(pipeline.empty(), pipeline.parity ^ 1);
    if (!PACKED_B) {
      fetch_slice(s, OPERAND_B, b, b_rows, pipeline.stage() + b_start, depth, tile.depth_end);
    } else if (threadIdx.x == 0) {
      barrier_expect(pipeline.full(), 3 * plane_bytes);
      bulk_load(pipeline.stage(), packed_b, 3 * plane_bytes, pipeline.full());
      packed_b += 3 * plane_bytes;
    }
    fetch_slice(s, OPERAND_A, a, a_rows, pipeline.stage() + a_start, depth, tile.depth_end);
    barrier_arrive_after_copies(PACKED_B ? pipeline.full() : pipeline.loaded());
  }
}

FUNCTION void split_tile(const Tile& tile, Pipeline& pipeline) {
  FOR_SLICES(depth, tile) {
    barrier_wait(pipeline.loaded(), pipeline.parity);
    split_b_slice(pipeline.stage() + b_start, pipeline.stage());
    fence_async_proxy();
    barrier_arrive(pipeline.full());
  }
}

FUNCTION void multiply_tile(const Shape* s, const Tile& tile, const f32* a, const f32* b,
                            const Epilogue& epilogue, int consumer, Pipeline& pipeline) {
  // The consumers are one above the other, or side by side in a tile of 64 rows.
  const int row = (TILE_M == 128 ? consumer * 64 : 0) + threadIdx.x % 128 / 32 * 16;
  const int column = TILE_M == 128 ? 0 : consumer * CONSUMER_COLUMNS;
  const VectorBias<1> bias(s, epilogue, tile.group, tile.row + row / 64 * 64, tile.column + column);
  f32 block[1][FRAGMENTS][4] = {}, (&sums)[FRAGMENTS][4] = block[0], partial[FRAGMENTS][4] = {};
  FOR_SLICES(depth, tile) {
    barrier_wait(pipeline.full(), pipeline.parity);
    u32 left[2][3][4];
    UNROLL for (int step = 0; step < 2; ++step) {
      read_planes(OPERAND_A, left[step], pipeline.stage() + a_start, row, step);
      fence_registers(left[step]);
    }
    const u64 planes = tile_descriptor<64>(pipeline.stage() + column * 64);
    wgmma_fence();
    UNROLL for (int product = 0; product < PLANE_PRODUCTS; ++product) {
      UNROLL for (int step = 0; step < 2; ++step) {
        wgmma(partial, left[step][a_plane(product)],
              advanced(planes, b_plane(product) * plane_bytes + 32 * step), product + step > 0);
      }
    }
    wgmma_commit();
    wgmma_wait<0>();
    fence_registers(partial);
    barrier_arrive(pipeline.empty());
    add_partial_sums(sums, partial);
  }
  redo_if_not_finite(s, tile, a, b, sums, tile.row + row, tile.column + column);
  const Strips<1, FRAGMENTS> strips(s->rows - tile.row, row / 64);
  strips.gather(block, pipeline.start + column * TILE_M * 4);
  if (strips.is_own(0)) {
    const Epilogue group = bias.apply(s, at_group(s, epilogue, tile.group, tile.split), sums, 0);
    store_fragments(s, group, sums, tile.row + row, s->rows, tile.column + column);
  }
  strips.leave();
}

TILE_KERNEL gemm_bf16x6(CONTRACTION_PARAMETERS, const u8* const packed_b) {
  extern __shared__ __align__(1024) u8 memory[];  // The swizzle repeats within 1024 bytes.
  Pipeline pipeline{shared_address(memory)};
  const u32 warp = warp_index();
  if (warp == 4) pipeline.init(256, PACKED_B ? LOADERS + 1 : 128, PACKED_B ? 0 : LOADERS);
  __syncthreads();
  follow_previous_kernel();
  DECLARE_CONTRACTION;

  const int warpgroup = warp / 4;
  if (warpgroup == 0) {
    if (moves_registers) shrink_registers_to<PACKED_B ? 104 : 88>();
    for_each_tile(s, [&](const Tile& tile) { load_tile(s, tile, a, b, packed_b, pipeline); });
    // A thread's copies must not outlive it.
    commit_copies();
    wait_for_copies(0);
  } else if (!PACKED_B && warpgroup == 1) {
    if (moves_registers) shrink_registers_to<56>();
    for_each_tile(s, [&](const Tile& tile) { split_tile(tile, pipeline); });
  } else {
    if (moves_registers) grow_registers_to<PACKED_B ? 200 : 184>();
    const int consumer = warpgroup - first_consumer;
    for_each_tile(
        s, [&](const Tile& tile) { multiply_tile(s, tile, a, b, epilogue, consumer, pipeline); });
  }
  outlast_previous_kernel();
}
