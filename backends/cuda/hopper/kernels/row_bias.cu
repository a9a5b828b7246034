// The usual fused epilogue of floats, a bias that all rows share and perhaps a relu, apart from the
// general one. A warp loads its part of the bias before its products, and so never waits for it.
//
//   ROW_BIAS  1 if this does the epilogue's arithmetic; FUSED is then 0

#include "backends/common/products/kernels/fragment_epilogue.cl"

struct BiasPair {
  BIAS_TYPE of[2];
};
DEFINE_SHUFFLE(pair_of_lane, BiasPair, word_of_lane)

class RowBias {
 public:
  FUNCTION RowBias(const Shape* s, const Epilogue& epilogue, index_t group, index_t first_column) {
    if (!ROW_BIAS) return;
    const BIAS_TYPE* const bias = epilogue.bias + group_offset(s, &s->bias, group);
    UNROLL for (int i = 0; i < 2 * pairs; ++i) {
      const index_t column = first_column + i / 2 * 64 + threadIdx.x % 32 * 2 + i % 2;
      pairs_[i / 2].of[i % 2] = bias[index_min(column, s->columns - 1) * s->bias.channel];
    }
  }

  // Returns what is left to do. The whole warp calls it.
  FUNCTION Epilogue apply(const Shape* s, Epilogue epilogue, sum_t (*sums)[4]) const {
#if ROW_BIAS
    UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
      const BiasPair pair = pair_of_lane(pairs_[j / 8], j % 8 * 4 + threadIdx.x % 4);
      UNROLL for (int e = 0; e < 4; ++e) sums[j][e] =
          epilogue.alpha * sums[j][e] + WIDEN(BIAS_TYPE, pair.of[e % 2]);
    }
    if (s->relu) {
      UNROLL for (int i = 0; i < 4 * FRAGMENTS; ++i) sums[i / 4][i % 4] = RELU(sums[i / 4][i % 4]);
    }
    epilogue.alpha = 1;
#endif
    return epilogue;
  }

 private:
  static constexpr int pairs = (FRAGMENTS + 7) / 8;
  BiasPair pairs_[pairs];
};
