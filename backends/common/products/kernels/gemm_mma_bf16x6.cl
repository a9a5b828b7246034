// A strict f32 implicit GEMM on mma.sync; bf16x6.cl has the arithmetic, and mma_tile.cl lists what
// the host defines. While the warps multiply one slice, they share out the splitting of the next,
// so that each element is split once.

#include "backends/common/products/kernels/bf16x6.cl"
#include "backends/common/products/kernels/mma_tile.cl"

// The planes of two slices follow the ring. They lie as the fragments that `mma` takes, in the
// order [16 rows of `a`, then of `b`][half of the slice][plane][lane].
#define STRIP_BYTES (2 * 3 * 32 * 16)
#define PLANES_BYTES ((TILE_M + TILE_N) / 16 * STRIP_BYTES)
#define SPLITS_PER_WARP ((TILE_M + TILE_N) / 8 / WARPS)  // Each is one half of a strip.

FUNCTION u32 plane_offset(u32 strip, u32 half_slice, u32 plane) {
  return strip * STRIP_BYTES + ((3 * half_slice + plane) * 32 + (u32)local_id() % 32) * 16;
}

FUNCTION void split_part(u32 planes, u32 stage, const int part) {
  const Operand left = OPERAND_A, right = OPERAND_B;
  const u32 warp = (u32)local_id() / 32, strip = part * WARPS / 2 + warp / 2;
  u32 words[3][4];
  if (part * WARPS * 8 < TILE_M) {
    read_planes(left, words, stage, 16 * strip, warp % 2);
  } else {
    read_planes(right, words, stage + A_BYTES, 16 * strip - TILE_M, warp % 2);
  }
  UNROLL for (int plane = 0; plane < 3; ++plane)
      store_shared_chunk(planes + plane_offset(strip, warp % 2, plane), words[plane]);
}

FUNCTION void load_strip(u32 (*words)[3][4], u32 planes, u32 strip) {
  UNROLL for (int i = 0; i < 6; ++i)
      load_shared_chunk(words[i / 3][i % 3], planes + plane_offset(strip, i / 3, i % 3));
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) mma_bf16x6(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  DECLARE_SHARED_MEMORY(memory);
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  u32 stage = shared_address(memory);
  Loader loader;
  start_loader(s, &loader, tile, a, b, stage);
  fetch_b(s, &loader);
  fetch_a(s, &loader);
  u32 planes = stage + STAGES * STAGE_BYTES, next_planes = planes + PLANES_BYTES;
  UNROLL for (int part = 0; part < SPLITS_PER_WARP; ++part) split_part(planes, stage, part);

  f32 sums[STRIPS][FRAGMENTS][4] = {{{0}}};
  _Pragma("unroll 1") for (index_t depth = tile.depth_begin; depth < tile.depth_end;
                           depth += SLICE_DEPTH) {
    wait_for_copies(STAGES - 2);
    sync_group();  // This slice is split, and the next has landed.
    stage = next_stage(loader.ring, stage);
    u32 columns[FRAGMENTS / 2][2][3][4];
    UNROLL for (int j = 0; j < FRAGMENTS / 2; ++j)
        load_strip(columns[j], planes, (TILE_M + warp_column()) / 16 + j);
    UNROLL for (int i = 0; i < STRIPS; ++i) {
      u32 rows[2][3][4];
      load_strip(rows, planes, warp_row() / 16 + i);
      f32 partial[FRAGMENTS][4] = {{0}};
      UNROLL for (int step = 0; step < 2 * PLANE_PRODUCTS; ++step) {
        UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
          mma(partial[j], rows[step % 2][a_plane(step / 2)],
              columns[j / 2][step % 2][b_plane(step / 2)] + j % 2 * 2);
        }
      }
      if (i == 0) fetch_b(s, &loader);
      if (i == STRIPS / 2) fetch_a(s, &loader);
      UNROLL for (int part = i; part < SPLITS_PER_WARP; part += STRIPS)
          split_part(next_planes, stage, part);
      add_partial_sums(sums[i], partial);
    }
    const u32 used = planes;
    planes = next_planes;
    next_planes = used;
  }
  wait_for_copies(0);

  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    const index_t row = tile.row + warp_row() + 16 * i, column = tile.column + warp_column();
    redo_if_not_finite(s, tile, a, b, sums[i], row, column);
    store_fragments(s, group, sums[i], row, s->rows, column);
  }
}
