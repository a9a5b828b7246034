// The rate of warp-wide matrix products.

#include "backends/common/runtime/kernels/probe_fragments.cl"

RESIDENT_KERNEL(256, 1) matrix_probe(BUFFER(u32, words)) {
  OPEN(u32, words);
  fragment_t sums[TILE_N / 8][4] = {{0}};
  u32 operands[4];
  UNROLL for (int i = 0; i < 4; ++i) operands[i] = operand_word(words, 4 * local_id() + i);
  _Pragma("unroll 4") for (int step = 0; step < 4 * ROUNDS; ++step) {
    UNROLL for (int j = 0; j < TILE_N / 8; ++j) {
      mma(sums[j], operands, operands[j % 4], operands[(j + 1) % 4]);
    }
  }
  store_total(words, sums);
}
