// From a slice of 4-bit or 8-bit codes in shared memory to scaled 16-bit weights in registers, laid
// out as wgmma takes its first factor. The codes lie as the user has them: nothing is repacked.
//
// Each row of that factor is a column of `b`, and a lane has two adjacent ones.
//
//   ALONG_DEPTH  1 if `b` is contiguous along its depth, 0 if along its columns
//   SLICE_DEPTH

#include "backends/common/products/kernels/weight_pairs.cl"

constexpr u32 line_bytes = (ALONG_DEPTH ? SLICE_DEPTH : TILE_N) * B_BITS / 8;

class WeightReader {
 public:
  // What a lane loads for two steps of 16 terms.
  typedef u32 Words[ALONG_DEPTH ? 2 * B_BITS : 4];

  // `warp` counts the consumers' warps.
  FUNCTION explicit WeightReader(u32 warp) : warp_(warp) {}

  // The first of this lane's two, within the tile. Across 4-bit columns, 16 bits hold those of two
  // warps.
  FUNCTION u32 column() const {
    const u32 quad = threadIdx.x % 32 / 4;
    return !ALONG_DEPTH && B_BITS == 4 ? warp_ / 2 * 32 + quad * 4 + warp_ % 2 * 2
                                       : warp_ * 16 + quad * 2;
  }

  // From `depth` in the slice at `codes`. Along the depth a lane needs two of every eight terms,
  // and the four of a quad each load them all. Across it, they are transposed as 16-bit elements.
  FUNCTION void load(Words& words, u32 codes, int depth) const {
    if (!ALONG_DEPTH) {
      const u32 chunk = line_at(codes, threadIdx.x % 32) ^ warp_ * B_BITS / 8 * 16;
      return load_matrices(words, chunk + depth * line_bytes, true);
    }
    UNROLL_FOR(i, B_BITS / 2) {
      const int row = i / (B_BITS / 4), byte = depth * B_BITS / 8 + i % (B_BITS / 4) * 16;
      load_shared_chunk(words + 4 * i, line_at(codes, column() + row) ^ byte);
    }
  }

  // `scales` has each column's scale word.
  FUNCTION void scale(u32 (*fragments)[4], const Words& words, const u32* scales) const {
    UNROLL_FOR(i, 8) {
      const int row = i % 2;
      fragments[i / 4][i % 4] = scaled_pair(pair_of(words, i / 2, row), scales[row]);
    }
  }

 private:
  // Where TMA's swizzle has put a line's first 16 bytes. XOR with an offset finds the others.
  static FUNCTION u32 line_at(u32 codes, u32 line) {
    return codes + line * line_bytes + line * line_bytes / 128 % (line_bytes / 16) * 16;
  }

  // This lane's two codes among the `eighth` eight terms, at the bottom of each half of a word.
  FUNCTION u32 pair_of(const Words& words, int eighth, int row) const {
    if (!ALONG_DEPTH) return words[eighth] >> (B_BITS == 4 ? warp_ % 2 * 8 : 0) >> row * B_BITS;
    const u32 own = threadIdx.x % 4;
    const u32* const two = words + row * B_BITS + eighth * B_BITS / 8 * 2;
    if (B_BITS == 8) return pick_bytes(two[0], two[1], own * 0x202 + 0x100);
    // A byte times 0x1001 has its upper code in that place. This takes the multipliers, which have
    // less to do than the shifters.
    const u32 bytes = pick_bytes(two[0], two[1], own * 0x11 + 0x40);
    return __dp2a_lo(0x1001u << eighth % 2 * 16, bytes, 0u);
  }

  u32 warp_;
};
