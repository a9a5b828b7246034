// The online softmax of a thread's two rows, which it shares with the other lanes of its quad.
//
// A weight is exp(score - origin). The origin is the row's maximum as it was when it last moved,
// and it moves only when a weight of the warp would pass 2^headroom. So after the first block the
// sums seldom need rescaling, and the lanes seldom compare their maxima.

#include "backends/common/attention/kernels/attention_mask.cl"
#include "backends/common/dialect/group.cl"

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

struct OnlineSoftmax {
  static constexpr float headroom = 4, lowest = -0x1.fffffep127f;
  // Finite, so that a score of -inf has the weight 0 even before the first key.
  float origin[2] = {lowest, lowest};
  float sum[2] = {};  // Of this lane's weights.
  bool is_far = true;

  // Turns scores into weights. `factor` is log2(e) times their pending scale. If it returns true,
  // the sums of earlier blocks must be multiplied by `correction`.
  template <int Fragments>
  FUNCTION bool weigh(float (&scores)[Fragments][4], float factor, float (&correction)[2]) {
    float top[4];
    UNROLL_FOR(j, Fragments)
      UNROLL_FOR(i, 4) {
        top[i] = j == 0 ? scores[j][i] : fmaxf(top[i], scores[j][i]);
      }
    UNROLL_FOR(row, 2) top[row] = fmaxf(top[2 * row], top[2 * row + 1]);
    const bool moves =
        __any_sync(~0u, fmaxf(top[0] - origin[0], top[1] - origin[1]) * factor > headroom);
    if (moves) move_origin(top, factor, correction);

    // One multiply-add makes an exponent, but its addend is rounded. Far from zero that error would
    // grow past any limit, so there the subtraction comes first.
    float addend[2] = {-origin[0] * factor, -origin[1] * factor};
    if (is_far) {
      UNROLL_FOR(j, Fragments)
        UNROLL_FOR(i, 4) scores[j][i] -= origin[i / 2];
      addend[0] = addend[1] = 0;
    }
    UNROLL_FOR(j, Fragments)
      UNROLL_FOR(i, 4) {
        scores[j][i] = flushed_exp2(fmaf(scores[j][i], factor, addend[i / 2]));
        sum[i / 2] += scores[j][i];
      }
    return moves;
  }

  FUNCTION void move_origin(const float* top, float factor, float (&correction)[2]) {
    UNROLL_FOR(row, 2) {
      const float next =
          across_quad(fmaxf(top[row], origin[row]), [](float a, float b) { return fmaxf(a, b); });
      correction[row] = flushed_exp2((origin[row] - next) * factor);
      sum[row] *= correction[row];
      origin[row] = next;
    }
    is_far = __any_sync(~0u, fmaxf(fabsf(origin[0]), fabsf(origin[1])) * factor > 256);
  }

  FUNCTION float total(int row) const {
    return across_quad(sum[row], [](float a, float b) { return a + b; });
  }
};
