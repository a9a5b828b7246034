// The rate of wgmma.
//
//   A_TYPE  of both factors

#include "backends/common/runtime/kernels/probe_fragments.cl"
#include "backends/cuda/hopper/kernels/wgmma.cu"

DEFINE_WGMMA(wgmma, TILE_N, A_TYPE, A_TYPE, 0, 0)

KERNEL(256, 1) matrix_probe(u32* words) {
  fragment_t sums[TILE_N / 8][4] = {};
  constexpr int tile_words = (64 + TILE_N) * 32;
  __shared__ __align__(1024) u32 tiles[tile_words];
  for (int i = threadIdx.x; i < tile_words; i += 256) tiles[i] = operand_word(words, i);
  fence_async_proxy();
  __syncthreads();
  _Pragma("unroll 1") for (int round = 0; round < ROUNDS; ++round) {
    fence_registers(sums);
    wgmma_fence();
    UNROLL for (int step = 0; step < 4; ++step) {
      const u32 left = shared_address(tiles) + 32 * step;
      wgmma(sums, tile_descriptor(left), tile_descriptor(left + 64 * 128), 1);
    }
    wgmma_commit();
    wgmma_wait<1>();
  }
  wgmma_wait<0>();
  fence_registers(sums);
  store_total(words, sums);
}
