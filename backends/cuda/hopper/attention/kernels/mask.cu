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
  UNROLL_FOR(j, Fragments)
    UNROLL_FOR(i, 4) {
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

  // Most blocks lie within the band, and most others cross only one of its edges.
  template <int Fragments>
  FUNCTION void apply(float (&scores)[Fragments][4], int first_column) const {
    if (__any_sync(~0u, min(end[0], end[1]) - first_column < 8 * Fragments - 6)) {
      drop(scores, [&](int row, int column) { return column >= end[row] - first_column; });
    }
    if (__any_sync(~0u, max(first[0], first[1]) > first_column)) {
      drop(scores, [&](int row, int column) { return column < first[row] - first_column; });
    }
  }

  template <int Fragments, class Test>
  FUNCTION static void drop(float (&scores)[Fragments][4], Test is_outside) {
    UNROLL_FOR(j, Fragments)
      UNROLL_FOR(i, 4) {
        if (is_outside(i / 2, 8 * j + i % 2)) scores[j][i] = MINUS_INFINITY;
      }
  }
};
