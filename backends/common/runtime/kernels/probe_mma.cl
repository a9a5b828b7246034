// The rate of warp-wide matrix products.

#include "backends/common/runtime/kernels/probe_fragments.cl"

RESIDENT_KERNEL(256, 1) matrix_probe(BUFFER(u32, words)) {
  OPEN(u32, words);
  fragment_t sums[TILE_N / 8][4] = {{0}};
  union {
    u32 words[8];
    factor_t factors[4];
  } random;
  UNROLL for (int i = 0; i < 8; ++i) random.words[i] = operand_word(words, 8 * local_id() + i);
  const factor_t* const operands = random.factors;
  _Pragma("unroll 4") for (int step = 0; step < 4 * ROUNDS; ++step) {
    UNROLL for (int j = 0; j < TILE_N / 8; ++j) { mma(sums[j], operands, operands + j % 2 * 2); }
  }
  store_total(words, sums);
}
