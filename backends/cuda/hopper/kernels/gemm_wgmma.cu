// An implicit GEMM on wgmma and TMA, for sm_90a.
//
// One thread, the producer, fetches slices; one to three consumer warpgroups multiply them. The
// fetches for the next tile run while the last one is stored. The two blocks of a cluster each
// fetch half of the operand that they share, for both.
//
//   CONSUMERS
//   STAGED_BOXES  0 if TMA cannot store y
//   LAST_STEPS    of the four steps of a tap's last slice, those that may hold channels
//   and those of pipeline.cu, tma_loader.cu and tma_epilogue.cu

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/cuda/hopper/kernels/cluster_sums.cu"
#include "backends/cuda/hopper/kernels/row_bias.cu"
#include "backends/cuda/hopper/kernels/tma_loader.cu"
#include "backends/cuda/hopper/kernels/wgmma.cu"
#if STAGED_BOXES
#include "backends/cuda/hopper/kernels/tma_epilogue.cu"
#endif

constexpr int blocks = TILE_M / CONSUMERS / 64;  // Of 64 rows, per warpgroup.

DEFINE_WGMMA(wgmma, TILE_N, A_TYPE, B_TYPE, A_TRANSPOSED, B_TRANSPOSED)

// A warpgroup tells all the blocks that write to a stage that it has read it; 0 is no stage.
FUNCTION void release(u32 empty) {
  const u32 member = threadIdx.x % 128;
  if (empty == 0 || member % 32 != 0 || member / 32 >= CLUSTER) return;
  CLUSTER == 1 ? barrier_arrive(empty) : barrier_arrive_remote(member / 32, empty);
}

// wgmma transposes only 16-bit tiles, so a transposed tf32 `a` goes through registers.
constexpr bool a_in_registers = A_TRANSPOSED && sizeof(A_TYPE) == 4;

// Starts the products of one stage, for the warpgroup's blocks from `first_block`.
template <int Steps>
FUNCTION void multiply_slice(sum_t (&sums)[blocks][TILE_N / 8][4], u32 stage, int first_block) {
  u32 fragments[blocks][4][4];
  UNROLL for (int block = 0; block < blocks; ++block) {
    fence_registers(sums[block]);
    if (!a_in_registers) continue;
    const u32 row = (first_block + block) * 64 + threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4;
    UNROLL for (int i = 0; i < 16; ++i) {
      const u32 line = threadIdx.x % 4 + i / 2 % 2 * 4, byte = (row + i % 2 * 8) % 32 * 4;
      fragments[block][i / 4][i % 4] = load_shared_word(stage + (row / 32 * 32 + line) * 128 +
                                                        (byte ^ line * 16) + i / 4 * 8 * 128);
    }
    fence_registers(fragments[block]);
  }
  wgmma_fence();
  const u64 left = tile_descriptor(stage + first_block * 64 * 128),
            right = tile_descriptor(stage + a_bytes);
  UNROLL for (int step = 0; step < Steps; ++step) {
    // A step is 32 bytes along a line, or 16 lines.
    const u64 columns = advanced(right, step * (B_TRANSPOSED ? 2048 : 32));
    UNROLL for (int block = 0; block < blocks; ++block) {
      const u64 rows = advanced(left, block * 64 * 128 + step * (A_TRANSPOSED ? 2048 : 32));
      a_in_registers ? wgmma(sums[block], fragments[block][step], columns, 1)
                     : wgmma(sums[block], rows, columns, 1);
    }
  }
  wgmma_commit();
}

FUNCTION void multiply_tile(const Shape* s, const Tile& tile, const Epilogue& epilogue,
                            const TensorMap& y_map, int real_batch, u32 staging,
                            Pipeline& pipeline) {
  const Slices slices(s, tile);
  // From lane 0, so that the compiler knows it to be the same across a warp.
  const int first_block = word_of_lane(threadIdx.x / 128 - 1, 0) * blocks;
  const RowBias bias(s, epilogue, tile.group, tile.column);
  sum_t sums[blocks][TILE_N / 8][4] = {};
  u32 in_use = 0;
  int in_tap = LAST_STEPS < 4 ? slices.first % slices.per_tap : 0;
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    barrier_wait(pipeline.full(), pipeline.parity);
    if (LAST_STEPS < 4 && ++in_tap == slices.per_tap) {
      multiply_slice<LAST_STEPS>(sums, pipeline.stage(), first_block);
      in_tap = 0;
    } else {
      multiply_slice<4>(sums, pipeline.stage(), first_block);
    }
    // One slice stays in flight, so that the tensor cores never wait for this loop. But one that
    // reads registers must end before they are loaded again; the other consumer fills that gap.
    wgmma_wait<a_in_registers ? 0 : 1>();
    release(a_in_registers ? pipeline.empty() : in_use);
    if (!a_in_registers) in_use = pipeline.empty();
  }
  wgmma_wait<0>();
  release(in_use);
  UNROLL_FOR(block, blocks) fence_registers(sums[block]);

  const Strips<blocks> strips(s, tile, first_block);
  strips.gather(sums, pipeline.start);
  UNROLL for (int block = 0; block < blocks; ++block) {
    if (!strips.is_own(block)) continue;
    const Epilogue group =
        bias.apply(s, at_group(s, epilogue, tile.group, tile.split), sums[block]);
    const index_t row = tile.row + (first_block + block) * 64 + threadIdx.x % 128 / 32 * 16;
#if STAGED_BOXES
    store_fragments_by_tma(s, group, y_map, tile, sums[block], block, row, tile.column,
                           staging + (threadIdx.x / 32 - 4) * STAGED_BOXES * box_bytes);
#else
    index_t end_row = s->rows;
    if (sums_over_windows) {
      end_row = index_min(end_row, row - row_coordinates(s, row).index + real_batch);
    }
    store_fragments(s, group, sums[block], row, end_row, tile.column);
#endif
  }
  strips.leave();
}

KERNEL(GROUP_SIZE, 1)
#if CLUSTER * CLUSTER_K > 1
__cluster_dims__(CLUSTER* CLUSTER_K)
#endif
    wgmma_tiles(CONTRACTION_PARAMETERS, const __grid_constant__ TensorMap a_map,
                const __grid_constant__ TensorMap b_map, const __grid_constant__ TensorMap y_map,
                const int real_batch) {
  if (threadIdx.x == 32) prefetch_map(a_map);
  if (threadIdx.x == 64) prefetch_map(b_map);
  if (STAGED_BOXES && threadIdx.x == 96) prefetch_map(y_map);
  extern __shared__ __align__(1024) u8 memory[];  // The swizzle repeats every 1024 bytes.
  const u32 staging = shared_address(memory);
  Pipeline pipeline{staging + 4 * CONSUMERS * STAGED_BOXES * 16 * 128};
  if (threadIdx.x < STAGES) {
    const Pipeline own{pipeline.start, threadIdx.x};
    barrier_init(own.full(), 1);
    barrier_init(own.empty(), CLUSTER * CONSUMERS);
    fence_async_proxy();
    if (CLUSTER > 1) asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __syncthreads();
  if (CLUSTER > 1) cluster_sync_relaxed();
  follow_previous_kernel();
  DECLARE_CONTRACTION;

  if (threadIdx.x < 128) {
    // The fetching warpgroup hands its registers to the sums.
    if (CONSUMERS == 2) shrink_registers_to<56>();
    if (threadIdx.x == 0) {
      for_each_tile(s, [&](const Tile& tile) {
        if (sums_over_windows) fetch_gradient_tile(s, tile, a_map, b_map, pipeline);
        if (!sums_over_windows) fetch_tile(s, tile, a_map, b_map, pipeline);
      });
      // A block's barriers must outlast its partner's last releases.
      for (int stage = 0; CLUSTER > 1 && stage < STAGES; ++stage, pipeline.advance()) {
        barrier_wait(pipeline.empty(), pipeline.parity ^ 1);
      }
    }
  } else {
    if (CONSUMERS == 2) grow_registers_to<224>();
    for_each_tile(s, [&](const Tile& tile) {
      multiply_tile(s, tile, epilogue, y_map, real_batch, staging, pipeline);
    });
    if (STAGED_BOXES) tma_wait_for_reads<0>();
  }
  outlast_previous_kernel();
}
