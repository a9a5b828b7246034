// y = (a * first) * second in one warpgroup, as attention multiplies: two shapes of wgmma, of which
// the later takes its `a` from the registers that the earlier left its sums in.
//
// All are dense: `a` is 64 x 64, `first` is stored as 32 x 64 (its transpose), and `second` as
// 32 x 64 too, so that wgmma must transpose it. y is 64 x 64.

#include "backends/cuda/hopper/kernels/wgmma.cu"

DEFINE_WGMMA(first_product, 32, f16, f16, 0, 0)
DEFINE_WGMMA(second_product, 64, bf16, bf16, 0, 1)

KERNEL(128, 1) two_products(const f32* inputs, f32* y) {
  // The 128 lines of the three inputs, with the 128-byte swizzle.
  __shared__ __align__(1024) u16 lines[128][64];
  for (int i = threadIdx.x; i < 128 * 64; i += 128) {
    const int line = i / 64;
    lines[line][i % 64 ^ line % 8 * 8] = line < 96 ? narrow_f16(inputs[i]) : narrow_bf16(inputs[i]);
  }
  fence_async_proxy();
  __syncthreads();

  f32 inner[4][4] = {}, outer[8][4] = {};
  wgmma_fence();
  UNROLL for (int step = 0; step < 4; ++step) {
    first_product(inner, tile_descriptor(shared_address(lines[0]) + 32 * step),
                  tile_descriptor(shared_address(lines[64]) + 32 * step), 1);
  }
  wgmma_commit();
  wgmma_wait<0>();
  fence_registers(inner);

  // Two fragments of sums are one of `a`.
  u32 left[2][4];
  UNROLL for (int i = 0; i < 8; ++i) {
    const f32* const pair = &inner[i / 2][i % 2 * 2];
    left[i / 4][i % 4] = narrow_bf16(pair[0]) | (u32)narrow_bf16(pair[1]) << 16;
  }
  wgmma_fence();
  UNROLL for (int step = 0; step < 2; ++step) {
    second_product(outer, left[step], tile_descriptor(shared_address(lines[96 + 16 * step])), 1);
  }
  wgmma_commit();
  wgmma_wait<0>();
  fence_registers(outer);

  const int row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4, column = threadIdx.x % 4 * 2;
  UNROLL for (int i = 0; i < 32; ++i) {
    y[(row + i % 4 / 2 * 8) * 64 + column + i / 4 * 8 + i % 2] = outer[i / 4][i % 4];
  }
}
