// A few rows of 16-bit activations by 4-bit or 8-bit weights; see few_rows.cl. The order of a sum's
// terms is free, so codes are paired as they come apart most cheaply, and activations to match.

#include "backends/common/products/kernels/few_rows.cl"
#include "backends/common/products/kernels/weight_pairs.cl"

#define WORD_CODES (32 / B_BITS)
#define RUN (4 * WORD_CODES)  // The terms of a lane in one turn. A quad has four runs in a row.

DECLARE_VECTOR(Activations, u32, RUN / 2)

typedef struct {
  Chunk codes[2 * STRIPS];
  u32 scales[2 * STRIPS], zeros[2 * STRIPS];
  Activations rows[FRAGMENTS];
} Turn;

FUNCTION void load_turn(Turn* turn, const Shape* s, const Tile tile, GLOBAL const A_TYPE* a,
                        GLOBAL const B_TYPE* b, const FactorScales* factors, index_t depth) {
  UNROLL_FOR(i, 2 * STRIPS) {
    const index_t column = own_column(s, tile, i);
    turn->codes[i] =
        stream_chunk(b + (column * s->b.outer >> (B_BITS == 4)) + (depth >> (B_BITS == 4)));
    turn->scales[i] = block_bits(&factors->b_scale, depth, column);
    turn->zeros[i] = block_bits(&factors->b_zero, depth, column);
  }
  UNROLL_FOR(j, FRAGMENTS) {
    turn->rows[j] = LOAD_VECTOR(Activations, a + own_row(s, tile, j) * s->a.outer + depth);
  }
}

// The two of a word's terms that lie at the same place in its halves.
FUNCTION u32 activation_pair(const Activations* run, int word, int place) {
  const u32* const first = run->lane + word * WORD_CODES / 2 + place / 2;
  return pick_bytes(first[0], first[WORD_CODES / 4], place % 2 ? 0x7632 : 0x5410);
}

FUNCTION void multiply_turn(float (*sums)[FRAGMENTS][4], const Turn* turn,
                            const FactorScales* factors) {
  u32 words[2 * STRIPS];
  UNROLL_FOR(i, 2 * STRIPS) {
    words[i] = scale_word(value_of_bits(&factors->b_scale, turn->scales[i]),
                          value_of_bits(&factors->b_zero, turn->zeros[i]));
  }
  UNROLL_FOR(step, RUN / 4) {
    const int word = step / (WORD_CODES / 4), place = step % (WORD_CODES / 4) * 2;
    u32 pairs[FRAGMENTS][2];
    UNROLL_FOR(i, 2 * FRAGMENTS) {
      pairs[i / 2][i % 2] = activation_pair(&turn->rows[i / 2], word, place + i % 2);
    }
    UNROLL_FOR(strip, STRIPS) {
      u32 weights[4];
      UNROLL_FOR(e, 4) {
        const int i = 2 * strip + e % 2;
        weights[e] = scaled_pair(turn->codes[i].lane[word] >> (place + e / 2) * B_BITS, words[i]);
      }
      UNROLL_FOR(j, FRAGMENTS) mma(sums[strip][j], weights, pairs[j]);
    }
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) few_rows_weights(CONTRACTION_PARAMETERS, SCALE_PARAMETERS) {
  OPEN_CONTRACTION;
  OPEN_FACTOR_SCALES(factors);
  SHARED WarpShare shares[WARPS];
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  FactorScales last = factors;
  last.b_scale.blocks.format = no_values;
  const FinalScales bits = final_scales(s, tile, &last);

  float sums[STRIPS][FRAGMENTS][4] = {{{0}}};
  _Pragma("unroll 1") for (index_t depth = warp_index() * 4 * RUN; depth < s->depth;
                           depth += WARPS * 4 * RUN) {
    Turn turn;
    load_turn(&turn, s, tile, a, b, &factors, depth + quad_member() * RUN);
    end_loads();
    multiply_turn(sums, &turn, &factors);
  }
  store_shares(s, epilogue, tile, sums, shares, &last, &bits);
}
