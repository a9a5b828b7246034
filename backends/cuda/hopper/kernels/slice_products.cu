// A consumer's products of the slices that tma_loader.cu fetches.
//
//   LINE_GROUPS  of eight outputs, in a line of a filter gradient with a halo; otherwise 1

#include "backends/cuda/hopper/kernels/roles.cu"
#include "backends/cuda/hopper/kernels/tma_loader.cu"

constexpr int blocks = TILE_M / sharers / 64;  // Of 64 rows, per warpgroup.
typedef sum_t TileSums[blocks][TILE_N / 8][4];

DEFINE_WGMMA(wgmma, TILE_N, A_TYPE, B_TYPE, A_TRANSPOSED, B_TRANSPOSED)

// wgmma transposes only 16-bit tiles, so a transposed tf32 `a` goes through registers.
constexpr bool a_in_registers = A_TRANSPOSED && sizeof(A_TYPE) == 4;

// A step of a transposed `a` is two groups of eight lines. In a filter gradient's halo, spare lines
// follow each group that ends a line of outputs. Those of one slice are the bits of the result.
FUNCTION u32 line_ends(u32 slice) {
  if (!blocks_are_taps || HALO_SPARES == 0) return 0;
  u32 ends = 0;
  UNROLL for (int group = 0; group < 8; group += LINE_GROUPS) ends |= 1 << group;
  return ends << min(LINE_GROUPS - 1 - slice * 8 % LINE_GROUPS, 8);
}

FUNCTION u64 transposed_step(u64 first, int step, u32 ends) {
  const u32 before = __popc(ends & (1 << 2 * step) - 1),
            between = LINE_GROUPS % 2 == 0 ? 0 : ends >> 2 * step & 1;
  return with_groups_apart(advanced(first, 128 * (16 * step + HALO_SPARES * before)),
                           128 * HALO_SPARES * between);
}

// Starts the products of one stage, for the warpgroup's blocks from `first_block`.
template <int Steps>
FUNCTION void multiply_slice(TileSums& sums, u32 stage, int first_block, u32 ends) {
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
  // The swizzle goes by the address, so a block may start at any line.
  constexpr int tap_bytes = 128 * HALO_DILATION,
                block_bytes = blocks_are_taps ? tap_bytes : 64 * 128;
  const u64 left = tile_descriptor(stage + first_block * block_bytes);
  const u64 right = tile_descriptor(stage + a_bytes);
  UNROLL for (int i = 0; i < stage_taps * Steps; ++i) {
    // A step is 32 bytes along a line, or 16 lines.
    const int tap = i / Steps, step = i % Steps;
    const u64 columns = advanced(right, tap * b_bytes + step * (B_TRANSPOSED ? 2048 : 32));
    const u64 first = A_TRANSPOSED ? transposed_step(left, step, ends)
                                   : advanced(left, tap * tap_bytes + step * 32);
    UNROLL for (int block = 0; block < blocks; ++block) {
      const u64 rows = advanced(first, block * block_bytes);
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
      multiply_slice<LAST_STEPS>(sums, pipeline.stage(), first_block, line_ends(slice));
      in_tap = 0;
    } else {
      multiply_slice<4>(sums, pipeline.stage(), first_block, line_ends(slice));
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
