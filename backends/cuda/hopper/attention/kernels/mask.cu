// From a warpgroup's products of queries and keys to masked scores.
//
//   SCALES_FIRST  0 if a positive scale is all that a product needs: it then joins the factor that
//                 the exponential has anyway, and "scores" are still products
//   QUICK_TANH    for the softcap, if it may take one of the two functions below
//   MASK_ENTRY    the type of the mask operand's elements
//   STAGES_MASK   1 if TMA brings blocks of that operand to shared memory

#include "backends/common/attention/kernels/attention_mask.cl"
#include "backends/cuda/hopper/attention/kernels/inputs.cu"
#include "backends/cuda/hopper/attention/kernels/panels.cu"
#include "backends/cuda/hopper/attention/kernels/softmax.cu"

// What scores have yet to be multiplied by.
FUNCTION float pending_scale(const Inputs& in) { return SCALES_FIRST ? 1 : in.scoring.scale; }

// Within 2^-22, which is enough unless the cap is huge.
FUNCTION float tanh_by_exp2(float x) {
  float reciprocal = 1 + flushed_exp2(2 * LOG2_E * x);
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(reciprocal));
  return 1 - 2 * reciprocal;
}

// Within 2^-11 of the result, for `math: fast`.
FUNCTION float approximate_tanh(float x) {
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
}

template <int Fragments>
FUNCTION void scale_and_cap(const Inputs& in, float (&scores)[Fragments][4]) {
  const auto [scale, softcap] = in.scoring;
  FOR_EACH_SUM(j, i, Fragments) {
#ifdef QUICK_TANH
    scores[j][i] = softcap * QUICK_TANH(scores[j][i] * (scale / softcap));
#elif SCALES_FIRST
    scores[j][i] = capped_score(in.scoring, scores[j][i]);
#endif
  }
}

template <int Queries, int Keys>
using MaskBlock = Panels<Queries, STAGES_MASK ? Keys : 0, MASK_ENTRY>;

FUNCTION float with_mask_entry(const Inputs& in, const MASK_ENTRY* entry, float score) {
  return masked_score(in.shape, (const u8*)entry, 0, 0, score);
}

// For a mask that is not staged. Past the last query or key, which the band drops, it repeats them.
FUNCTION float with_mask(const Inputs& in, int batch, int head, int query, int key, float score) {
  const AttentionShape& shape = *in.shape;
  const index_t row = row_offset(shape.mask, batch, head, index_min(query, shape.queries - 1));
  return masked_score(&shape, in.mask, row, index_min(key, shape.keys - 1), score);
}

// The columns that `causal`, `window` and the length leave to each of a thread's two rows.
struct Band {
  int first[2], end[2];

  FUNCTION void set(int row, const Span span) {
    first[row] = span.first - fragment_column();
    end[row] = span.end - fragment_column();
  }

  // Most blocks lie within the band. For the others, a bit for each score costs half as much as a
  // comparison, since one instruction turns eight bits into predicates.
  template <int Fragments>
  FUNCTION void apply(float (&scores)[Fragments][4], int first_column) const {
    static_assert(Fragments <= 16);
    if (__all_sync(~0u, max(first[0], first[1]) <= first_column &&
                            min(end[0], end[1]) >= first_column + 8 * Fragments - 6)) {
      return;
    }
    UNROLL_FOR(row, 2) {
      const u32 kept =
          bits_before(end[row] - first_column) & ~bits_before(first[row] - first_column);
      UNROLL_FOR(bit, 2 * Fragments) {
        if (!(kept & 1u << bit)) scores[bit / 2][2 * row + bit % 2] = MINUS_INFINITY;
      }
    }
  }

  // For the thread's columns, which are 0, 1, 8, 9, 16 and so on.
  FUNCTION static u32 bits_before(int column) {
    const u32 within = max(column, 0);
    return __funnelshift_lc(~0u, 0, within / 8 * 2 + min(within % 8, 2u));
  }
};
