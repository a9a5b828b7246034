// From 4-bit or 8-bit codes to scaled 16-bit weights, two at a time, as tensor cores take them.
//
//   A_TYPE            f16 or bf16
//   B_BITS, B_SIGNED

#include "backends/common/dialect/warp_matrix.cl"

#define BOTH_HALVES(bits) ((u32)(bits)*0x10001)
#define ONE_f16 0x3c00
#define ONE_bf16 0x3f80
#define PAIR_FMA_f16 "fma.rn.f16x2 %0, %1, %2, %3;"
#define PAIR_FMA_bf16 "fma.rn.bf16x2 %0, %1, %2, %3;"

// a * b + c in each half.
FUNCTION u32 pair_fma(u32 a, u32 b, u32 c) {
  u32 result;
  asm(PASTE(PAIR_FMA_, A_TYPE) : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}

// Each digit of `selector` picks a byte of the result: 0 to 3 of `low`, or 4 to 7 of `high`.
FUNCTION u32 pick_bytes(u32 low, u32 high, u32 selector) {
  asm("prmt.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(selector));
  return low;
}

// (bits & mask) ^ flips in each half, which the compiler would take two instructions for.
FUNCTION u32 masked_and_flipped(u32 bits, u32 mask, u32 flips) {
  asm("lop3.b32 %0, %0, %1, %2, 0x6a;"
      : "+r"(bits)
      : "r"(BOTH_HALVES(mask)), "r"(BOTH_HALVES(flips)));
  return bits;
}

// The codes at the bottom of each half of a word, as two floats. In the last places of 1,024, or of
// 128 in bf16, a code is added to that number; a signed one first has its top bit flipped.
FUNCTION u32 floats_of_codes(u32 bits) {
  const u32 one = PASTE(ONE_, A_TYPE), minus = 0x8000, top_bit = 1 << (B_BITS - 1);
  const u32 base = one == ONE_bf16 ? 0x4300 : 0x6400;
  if (B_BITS == 4 || one == ONE_f16) {
    const u32 origin = base | (B_SIGNED ? top_bit : 0);
    return pair_fma(masked_and_flipped(bits, 2 * top_bit - 1, origin), BOTH_HALVES(one),
                    BOTH_HALVES(minus | origin));
  }
  // bf16 has room for seven bits. The eighth, in the exponent, makes -128 into -256.
  const u32 low = masked_and_flipped(bits, top_bit - 1, base);
  const u32 high = masked_and_flipped(bits, top_bit, minus | base | (B_SIGNED ? 0 : top_bit));
  const u32 centred = pair_fma(low, BOTH_HALVES(one), high);
  return B_SIGNED ? centred : pair_fma(centred, BOTH_HALVES(one), BOTH_HALVES(base));
}

// The word that `scaled_pair` takes.
FUNCTION u32 scale_word(float scale, float zero) {
  return ROUND_PAIR(A_TYPE, scale, -zero * scale);
}

FUNCTION u32 scaled_pair(u32 codes, u32 word) {
  return pair_fma(floats_of_codes(codes), pick_bytes(word, 0, 0x1010), pick_bytes(word, 0, 0x3232));
}
