// The usual fused epilogue of floats, a vector as bias and perhaps a relu, apart from the general
// one. A warp loads its part of the bias before its products, and so never waits for it.
//
//   ROW_BIAS, COLUMN_BIAS  1 if all rows, or all columns, share the bias; FUSED is then 0

#include "backends/common/products/kernels/fragment_epilogue.cl"

struct BiasPair {
  BIAS_TYPE of[2];
};
DEFINE_SHUFFLE(pair_of_lane, BiasPair, word_of_lane)

// For a warp's 16 rows in each of `Blocks` blocks of 64.
template <int Blocks>
class VectorBias {
 public:
  FUNCTION VectorBias(const Shape* s, const Epilogue& epilogue, index_t group, index_t first_row,
                      index_t first_column) {
    if (!ROW_BIAS && !COLUMN_BIAS) return;
    const BIAS_TYPE* const bias = epilogue.bias + group_offset(s, &s->bias, group);
    UNROLL for (int i = 0; i < 2 * pairs; ++i) {
      const index_t column = first_column + i / 2 * 64 + threadIdx.x % 32 * 2 + i % 2;
      const index_t row =
          first_row + i / 2 * 64 + threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4 + i % 2 * 8;
      pairs_[i / 2].of[i % 2] = ROW_BIAS ? bias[index_min(column, s->columns - 1) * s->bias.channel]
                                         : bias[index_min(row, s->rows - 1) * s->bias.outer];
    }
  }

  // Returns what is left to do. The whole warp calls it.
  FUNCTION Epilogue apply(const Shape* s, Epilogue epilogue, sum_t (*sums)[4], int block) const {
#if ROW_BIAS || COLUMN_BIAS
    UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
      const BiasPair pair =
          ROW_BIAS ? pair_of_lane(pairs_[j / 8], j % 8 * 4 + threadIdx.x % 4) : pairs_[block];
      UNROLL for (int e = 0; e < 4; ++e) sums[j][e] =
          epilogue.alpha * sums[j][e] + WIDEN(BIAS_TYPE, pair.of[ROW_BIAS ? e % 2 : e / 2]);
    }
    if (s->relu) {
      UNROLL for (int i = 0; i < 4 * FRAGMENTS; ++i) sums[i / 4][i % 4] = RELU(sums[i / 4][i % 4]);
    }
    epilogue.alpha = 1;
#endif
    return epilogue;
  }

 private:
  static constexpr int pairs = COLUMN_BIAS ? Blocks : (FRAGMENTS + 7) / 8;
  BiasPair pairs_[pairs];
};
