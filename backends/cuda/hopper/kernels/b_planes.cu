// A slice of an f32 `b` as wgmma reads it: three planes of TILE_N lines, each of 32 bf16 numbers.

#include "backends/common/products/kernels/bf16x6.cl"
#include "backends/cuda/hopper/kernels/wgmma.cu"

constexpr int plane_bytes = TILE_N * 64;

// A warpgroup makes them from what fetch_slice brought.
FUNCTION void split_b_slice(u32 slice, u32 planes) {
  const u32 lane = threadIdx.x % 32, warp = threadIdx.x % 128 / 32;
  UNROLL for (int i = 0; i < TILE_N / 32; ++i) {
    const u32 first = 32 * i + warp / 2 * 16, half_slice = warp % 2,
              line = first + quarter_row(OPERAND_B, lane / 8) + lane % 8;
    u32 words[3][4];
    read_planes(OPERAND_B, words, slice, first, half_slice);
    const u32 to = planes + line * 64 +
                   (2 * half_slice + quarter_chunk(OPERAND_B, lane / 8) ^ line / 2 % 4) * 16;
    UNROLL for (int plane = 0; plane < 3; ++plane)
        store_matrices(to + plane * plane_bytes, words[plane]);
  }
}

// Packed, they lie in the order [group][tile of columns][slice].
FUNCTION i64 packed_offset(const Shape* s, index_t group, index_t column, index_t depth) {
  const i64 panel = (i64)group * ceil_div(s->columns, TILE_N) + column / TILE_N;
  return (panel * ceil_div(s->depth, SLICE_DEPTH) + depth / SLICE_DEPTH) * 3 * plane_bytes;
}
