// scaled_matmul of a few rows of 16-bit activations by 4-bit or 8-bit weights, on mma.sync.
//
// Such a product is over in a few microseconds, so nothing is set up: each lane loads 16 bytes of
// codes straight from a column of `b`. A work-group has a few columns, and its warps take turns
// along the depth. The order of a sum's terms is free, so codes are paired as they come apart most
// cheaply, and the few activations are shuffled to match.
//
//   STRIPS     of 16 columns, which are the rows of mma's first factor
//   FRAGMENTS  of 8 rows

#include "backends/common/products/kernels/block_values.cl"
#include "backends/common/products/kernels/epilogue.cl"
#include "backends/common/products/kernels/weight_pairs.cl"

#define WARPS (GROUP_SIZE / 32)
#define WORD_CODES (32 / B_BITS)
#define RUN (4 * WORD_CODES)  // The terms of a lane. A quad has four runs in a row.

DECLARE_VECTOR(Codes, u32, 4)
DECLARE_VECTOR(Activations, u32, RUN / 2)

// The two of a word's terms that lie at the same place in its halves.
FUNCTION u32 activation_pair(const Activations* run, int word, int place) {
  const u32* const first = run->lane + word * WORD_CODES / 2 + place / 2;
  return pick_bytes(first[0], first[WORD_CODES / 4], place % 2 ? 0x7632 : 0x5410);
}

KERNEL(GROUP_SIZE) scaled_mma(CONTRACTION_PARAMETERS, SCALE_PARAMETERS) {
  OPEN_CONTRACTION;
  OPEN(const u8, a_scale_data);
  OPEN(const u8, b_scale_data);
  OPEN(const u8, b_zero_data);
  DECLARE_FACTOR_SCALES(factors);
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const int warp = local_id() / 32, quad = local_id() % 32 / 4, member = local_id() % 4;

  float sums[STRIPS][FRAGMENTS][4] = {{{0}}};
  _Pragma("unroll 1") for (index_t first = warp * 4 * RUN; first < s->depth;
                           first += WARPS * 4 * RUN) {
    // Past the depth a lane takes the last codes again, and zeros for them to meet.
    const index_t own = first + member * RUN, depth = index_min(own, s->depth - RUN);
    Codes codes[2 * STRIPS];
    u32 scale_bits[2 * STRIPS], zero_bits[2 * STRIPS];
    UNROLL_FOR(i, 2 * STRIPS) {
      const index_t column = index_min(tile.column + 8 * i + quad, s->columns - 1);
      asm volatile("ld.global.nc.L1::no_allocate.v4.b32 {%0, %1, %2, %3}, [%4];"
                   : "=r"(codes[i].lane[0]), "=r"(codes[i].lane[1]), "=r"(codes[i].lane[2]),
                     "=r"(codes[i].lane[3])
                   : "l"(b + ((column * s->b.outer + depth) >> (B_BITS == 4))));
      scale_bits[i] = block_bits(&factors.b_scale, depth, column);
      zero_bits[i] = block_bits(&factors.b_zero, depth, column);
    }
    Activations runs[FRAGMENTS];
    UNROLL_FOR(j, FRAGMENTS) {
      const index_t row = tile.row + 8 * j + quad;
      UNROLL_FOR(i, RUN / 2) runs[j].lane[i] = 0;
      if (row < s->rows && own < s->depth) {
        runs[j] = LOAD_VECTOR(Activations, a + (row * s->a.outer + depth));
      }
    }
    u32 words[2 * STRIPS];
    UNROLL_FOR(i, 2 * STRIPS) {
      words[i] = scale_word(value_of_bits(&factors.b_scale, scale_bits[i]),
                            value_of_bits(&factors.b_zero, zero_bits[i]));
    }

    UNROLL_FOR(step, RUN / 4) {
      const int word = step / (WORD_CODES / 4), place = step % (WORD_CODES / 4) * 2;
      UNROLL_FOR(strip, STRIPS) {
        u32 weights[4];
        UNROLL_FOR(e, 4) {
          const int i = 2 * strip + e % 2;
          weights[e] = scaled_pair(codes[i].lane[word] >> (place + e / 2) * B_BITS, words[i]);
        }
        UNROLL_FOR(j, FRAGMENTS) {
          const u32 pairs[2] = {activation_pair(&runs[j], word, place),
                                activation_pair(&runs[j], word, place + 1)};
          mma(sums[strip][j], weights, pairs);
        }
      }
    }
  }

  // The four more columns spread a warp's stores over the banks.
  SHARED float shares[WARPS][TILE_M][TILE_N + 4];
  UNROLL_FOR(i, STRIPS * FRAGMENTS * 4) {
    const int strip = i / 4 / FRAGMENTS, j = i / 4 % FRAGMENTS, e = i % 4;
    shares[warp][8 * j + 2 * member + e % 2][16 * strip + e / 2 * 8 + quad] = sums[strip][j][e];
  }
  sync_group();
  for (int at = local_id(); at < TILE_M * TILE_N; at += GROUP_SIZE) {
    const index_t row = tile.row + at / TILE_N, column = tile.column + at % TILE_N;
    if (row >= s->rows || column >= s->columns) continue;
    float sum = 0;
    UNROLL_FOR(other, WARPS) sum += shares[other][at / TILE_N][at % TILE_N];
    store(s, at_row(s, epilogue, row), column, sum * block_value(&factors.a_scale, row, 0));
  }
}
