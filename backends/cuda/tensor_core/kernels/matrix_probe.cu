// Keeps the tensor cores busy and does nothing else. The operands are random, since zeros draw less
// power and would run faster than real work can.

// Clears the top exponent bit of each float, so that no sum overflows.
FUNCTION u32 operand_word(const u32* words, int index) { return words[index] & 0xbfffbfff; }

KERNEL(256, 1) matrix_probe(u32* words) {
  fragment_t sums[TILE_N / 8][4] = {};
#ifdef WGMMA_SHAPE_AND_TYPES
  constexpr int tile_words = (64 + TILE_N) * 32;
  __shared__ __align__(1024) u32 tiles[tile_words];
  for (int i = threadIdx.x; i < tile_words; i += 256) tiles[i] = operand_word(words, i);
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncthreads();
  _Pragma("unroll 1") for (int round = 0; round < ROUNDS; ++round) {
    pin(sums);
    wgmma_begin();
    UNROLL for (int step = 0; step < 4; ++step) {
      const u32 left = shared_address(tiles) + 32 * step;
      wgmma(sums, tile_descriptor(left), tile_descriptor(left + 64 * 128), 1);
    }
    wgmma_commit();
    wgmma_wait<1>();
  }
  wgmma_wait<0>();
  pin(sums);
#else
  u32 operands[4];
  UNROLL for (int i = 0; i < 4; ++i) operands[i] = operand_word(words, 4 * threadIdx.x + i);
  _Pragma("unroll 4") for (int step = 0; step < 4 * ROUNDS; ++step) {
    UNROLL for (int j = 0; j < TILE_N / 8; ++j)
        mma(sums[j], operands, operands[j % 4], operands[(j + 1) % 4]);
  }
#endif
  fragment_t total = 0;
  UNROLL for (int j = 0; j < TILE_N / 8; ++j) total +=
      sums[j][0] + sums[j][1] + sums[j][2] + sums[j][3];
  ((fragment_t*)words)[RESULTS_AT + blockIdx.x * 256 + threadIdx.x] = total;
}
