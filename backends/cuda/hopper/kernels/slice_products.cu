// A consumer's products of the slices that tma_loader.cu fetches.

#include "backends/cuda/hopper/kernels/roles.cu"
#include "backends/cuda/hopper/kernels/tma_loader.cu"

constexpr int blocks = TILE_M / sharers / 64;  // Of 64 rows, per warpgroup.
typedef sum_t TileSums[blocks][TILE_N / 8][4];

DEFINE_WGMMA(wgmma, TILE_N, A_TYPE, B_TYPE, A_TRANSPOSED, B_TRANSPOSED)

// wgmma transposes only 16-bit tiles, so a transposed tf32 `a` goes through registers.
constexpr bool a_in_registers = A_TRANSPOSED && sizeof(A_TYPE) == 4;

// Starts the products of one stage, for the warpgroup's blocks from `first_block`.
template <int Steps>
FUNCTION void multiply_slice(TileSums& sums, u32 stage, int first_block) {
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

FUNCTION void multiply_slices(TileSums& sums, const Slices& slices, int first_block,
                              Pipeline& pipeline) {
  u32 in_use = 0;
  int in_tap = LAST_STEPS < 4 ? slices.first % slices.per_tap : 0;
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    pipeline.wait_until_full();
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
  if (PING_PONG) pass_turn();
  wgmma_wait<0>();
  release(in_use);
  UNROLL_FOR(block, blocks) fence_registers(sums[block]);
}
