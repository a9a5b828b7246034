// A running maximum and sum of a line's terms, for kernels that do not hold the line. The host
// defines the macros of softmax_terms.cl.

#include "backends/common/reductions/kernels/softmax_terms.cl"

typedef struct {
  Reals maxima, sums;  // The sums are of terms relative to the maxima.
} Summary;

FUNCTION Summary rescaled(Summary summary, const Reals maxima) {
  if (!BACKWARD)
    UNROLL_FOR(line, LINES) {
      summary.sums.of[line] *= exp_below(summary.maxima.of[line], maxima.of[line]);
    }
  summary.maxima = maxima;
  return summary;
}

// The summary's maxima already cover the batch.
FUNCTION Summary with_terms(Summary summary, const Batch* batch) {
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      summary.sums.of[LINE_OF(lane)] += summand_of(
          batch->a[step].lane[lane], batch->b[step].lane[lane], summary.maxima.of[LINE_OF(lane)]);
    }
  return summary;
}

// Not through rescaled: NVIDIA's OpenCL compiler loses the sums in those copies of a part.
FUNCTION void add_part(Summary* summary, GLOBAL const Summary* part) {
  UNROLL_FOR(line, LINES) {
    const real own = summary->maxima.of[line], other = part->maxima.of[line];
    const real maximum = fmax(own, other);
    summary->maxima.of[line] = maximum;
    summary->sums.of[line] = summary->sums.of[line] * (BACKWARD ? 1 : exp_below(own, maximum)) +
                             part->sums.of[line] * (BACKWARD ? 1 : exp_below(other, maximum));
  }
}

FUNCTION Summary summary_of_edge(const Element a, const Element b) {
  Summary summary = {all_of(NO_MAXIMUM), all_of(0)};
  if (ROWS) {
    summary.maxima.of[0] = maximum_with(NO_MAXIMUM, a);
    summary.sums.of[0] = term_of(a, b, summary.maxima.of[0]);
  }
  return summary;
}

FUNCTION Summary team_summary(Summary summary, const WorkItem* item,
                              SHARED_POINTER Reals* scratch) {
  if (!BACKWARD)
    summary = rescaled(summary, team_max(summary.maxima, item->team, item->width, scratch));
  summary.sums = team_sum(summary.sums, item->team, item->width, scratch);
  return summary;
}
