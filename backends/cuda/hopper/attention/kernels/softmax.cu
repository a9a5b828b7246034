// The online softmax of a thread's two rows, which it shares with the other lanes of its quad.
//
// A weight is exp(score - origin). Any origin will do that keeps the weights in range, and the
// maximum of a row's first block nearly always does. So later blocks do not look for their maxima:
// they keep the origin, and are weighed again only if their weights came out too large.

#include "backends/common/attention/kernels/attention_mask.cl"
#include "backends/cuda/hopper/attention/kernels/panels.cu"

// The form that keeps subnormal results takes three more instructions.
FUNCTION float flushed_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

template <class Combine>
FUNCTION float across_quad(float value, Combine combine) {
  value = combine(value, __shfl_xor_sync(~0u, value, 1));
  return combine(value, __shfl_xor_sync(~0u, value, 2));
}

template <int Keys>
struct OnlineSoftmax {
  using Scores = float[Keys / 8][4];
  using Weights = u32[Keys / 16][4];
  static constexpr float lowest = -0x1.fffffep127f;

  float factor;  // log2(e), times the scale if the scores have yet to get it.
  // Finite, so that a score of -inf has the weight 0 even before the first key.
  float origin[2] = {lowest, lowest};
  float sum[2] = {};  // Of this lane's weights.
  bool is_settled = false;

  // False if the warp must `weigh` the block instead.
  FUNCTION bool try_to_keep_origin(Weights& weights, const Scores& scores) {
    if (!is_settled) return false;
    const float2 added = exponentiate(
        weights, [&](int j, int i) { return fmaf(scores[j][i], factor, -origin[i / 2] * factor); });
    if (__any_sync(~0u, fmaxf(added.x, added.y) > 256)) return false;
    sum[0] += added.x;
    sum[1] += added.y;
    return true;
  }

  // Moves the origin to the maximum so far. Returns what each row's earlier sums must be multiplied
  // by.
  FUNCTION float2 weigh(Weights& weights, const Scores& scores, bool is_first) {
    float top[2][4], rise[2], correction[2];
    FOR_EACH_SUM(j, i, Keys / 8) {
      float& own = top[i / 2][j % 2 * 2 + i % 2];
      own = j < 2 ? scores[j][i] : fmaxf(own, scores[j][i]);
    }
    UNROLL_FOR(row, 2) {
      const float own = fmaxf(fmaxf(top[row][0], top[row][1]), fmaxf(top[row][2], top[row][3]));
      const float next =
          across_quad(fmaxf(own, origin[row]), [](float a, float b) { return fmaxf(a, b); });
      rise[row] = is_first ? 0 : (next - origin[row]) * factor;
      correction[row] = flushed_exp2(-rise[row]);
      origin[row] = next;
    }
    // A bias can make scores climb block after block, and each try would be wasted. And far from
    // zero, the try's rounding of origin * factor would spoil the weights.
    is_settled = __all_sync(~0u, fmaxf(rise[0], rise[1]) < 4 &&
                                     fmaxf(fabsf(origin[0]), fabsf(origin[1])) * factor < 256);
    const float2 added = exponentiate(
        weights, [&](int j, int i) { return (scores[j][i] - origin[i / 2]) * factor; });
    sum[0] = is_first ? added.x : fmaf(sum[0], correction[0], added.x);
    sum[1] = is_first ? added.y : fmaf(sum[1], correction[1], added.y);
    return {correction[0], correction[1]};
  }

  // Returns the two rows' sums of the weights, before they are rounded.
  template <class Exponent>
  FUNCTION static float2 exponentiate(Weights& weights, Exponent exponent) {
    float exact[Keys / 8][4], added[4];
    FOR_EACH_SUM(j, i, Keys / 8) {
      exact[j][i] = flushed_exp2(exponent(j, i));
      added[i] = j == 0 ? exact[j][i] : added[i] + exact[j][i];
    }
    round_fragments(weights, exact);
    return {added[0] + added[1], added[2] + added[3]};
  }

  FUNCTION float total(int row) const {
    return across_quad(sum[row], [](float a, float b) { return a + b; });
  }
};
