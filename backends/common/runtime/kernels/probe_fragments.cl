// The operands and results of a probe that keeps the tensor cores busy. The operands are random,
// since zeros draw less power and would run faster than real work can.
//
//   TILE_N, ROUNDS  see matrix_probe
//   RESULTS_AT      the number of words of operands

#include "backends/common/dialect/warp_matrix.cl"

// Clears the top exponent bit of each float, so that no sum overflows.
FUNCTION u32 operand_word(GLOBAL const u32* words, int index) { return words[index] & 0xbfffbfff; }

// Keeps the compiler from dropping the work.
FUNCTION void store_total(GLOBAL u32* words, fragment_t sums[TILE_N / 8][4]) {
  fragment_t total = 0;
  UNROLL for (int j = 0; j < TILE_N / 8; ++j) {
    total += sums[j][0] + sums[j][1] + sums[j][2] + sums[j][3];
  }
  ((GLOBAL fragment_t*)words)[RESULTS_AT + group_id() * 256 + local_id()] = total;
}
