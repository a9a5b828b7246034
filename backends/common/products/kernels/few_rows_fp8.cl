// A few rows of fp8 by fp8; see few_rows.cl. Both are widened to f16, which costs less time than
// their loads take, and so all sums are in f32.
//
//   SCALES_VARY  1 if a scale changes from one turn to another

#include "backends/common/products/kernels/few_rows.cl"

#define TURN_DEPTH 128
#define WIDEN_PAIR_f8e4m3 "cvt.rn.f16x2.e4m3x2 %0, %1;"
#define WIDEN_PAIR_f8e5m2 "cvt.rn.f16x2.e5m2x2 %0, %1;"
#define WIDEN_PAIR(type, pair, bits) asm(PASTE(WIDEN_PAIR_, type) : "=r"(pair) : "h"((u16)(bits)))

// A quad loads each half of a turn in one piece. The scales are those of the lane's sums.
typedef struct {
  Chunk columns[2 * STRIPS][2], rows[FRAGMENTS][2];
  u32 column_scales[2 * STRIPS], row_scales[FRAGMENTS][2];
} Turn;

FUNCTION void load_turn(Turn* turn, const Shape* s, const Tile tile, GLOBAL const A_TYPE* a,
                        GLOBAL const B_TYPE* b, const FactorScales* factors, index_t depth) {
  const index_t own = depth + 16 * quad_member();
  UNROLL_FOR(i, 2 * STRIPS) {
    const index_t column = own_column(s, tile, i);
    UNROLL_FOR(h, 2) turn->columns[i][h] = stream_chunk(b + column * s->b.outer + own + 64 * h);
    if (SCALES_VARY) turn->column_scales[i] = block_bits(&factors->b_scale, depth, column);
  }
  UNROLL_FOR(j, FRAGMENTS) {
    UNROLL_FOR(h, 2) {
      turn->rows[j][h] = LOAD_VECTOR(Chunk, a + own_row(s, tile, j) * s->a.outer + own + 64 * h);
      const index_t row = index_min(tile.row + 8 * j + 2 * quad_member() + h, s->rows - 1);
      if (SCALES_VARY) turn->row_scales[j][h] = block_bits(&factors->a_scale, row, depth);
    }
  }
}

FUNCTION void multiply_turn(float (*sums)[FRAGMENTS][4], const Turn* turn,
                            const FactorScales* factors) {
  float partial[STRIPS][FRAGMENTS][4] = {{{0}}};
  UNROLL_FOR(step, 8) {
    u32 pairs[FRAGMENTS][2];
    UNROLL_FOR(i, 2 * FRAGMENTS) {
      WIDEN_PAIR(A_TYPE, pairs[i / 2][i % 2],
                 turn->rows[i / 2][step / 4].lane[step % 4] >> i % 2 * 16);
    }
    UNROLL_FOR(strip, STRIPS) {
      u32 weights[4];
      UNROLL_FOR(e, 4) {
        WIDEN_PAIR(B_TYPE, weights[e],
                   turn->columns[2 * strip + e % 2][step / 4].lane[step % 4] >> e / 2 * 16);
      }
      UNROLL_FOR(j, FRAGMENTS) {
        mma(SCALES_VARY ? partial[strip][j] : sums[strip][j], weights, pairs[j]);
      }
    }
  }
  UNROLL_FOR(i, SCALES_VARY ? STRIPS * FRAGMENTS * 4 : 0) {
    const int strip = i / 4 / FRAGMENTS, j = i / 4 % FRAGMENTS, e = i % 4;
    const float scale = value_of_bits(&factors->a_scale, turn->row_scales[j][e % 2]) *
                        value_of_bits(&factors->b_scale, turn->column_scales[2 * strip + e / 2]);
    sums[strip][j][e] += partial[strip][j][e] * scale;
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) few_rows_fp8(CONTRACTION_PARAMETERS, SCALE_PARAMETERS) {
  OPEN_CONTRACTION;
  OPEN_FACTOR_SCALES(factors);
  SHARED WarpShare shares[WARPS];
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  FactorScales last = factors;
  if (SCALES_VARY) last.a_scale.blocks.format = last.b_scale.blocks.format = no_values;
  const FinalScales bits = final_scales(s, tile, &last);

  float sums[STRIPS][FRAGMENTS][4] = {{{0}}};
  _Pragma("unroll 1") for (index_t depth = warp_index() * TURN_DEPTH; depth < s->depth;
                           depth += WARPS * TURN_DEPTH) {
    Turn turn;
    load_turn(&turn, s, tile, a, b, &factors, depth);
    end_loads();
    multiply_turn(sums, &turn, &factors);
  }
  store_shares(s, epilogue, tile, sums, shares, &last, &bits);
}
