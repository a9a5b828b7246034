// softmax, or its gradient, of lines that fit in a team's registers. Each item loads its whole
// share as one batch, so every byte moves once. The host defines the macros of softmax_terms.cl.

#include "backends/common/reductions/kernels/softmax_terms.cl"

KERNEL(GROUP_SIZE)
softmax_held(BUFFER(const Element, a), BUFFER(const Element, b), BUFFER(Element, output),
             TILING_PARAMETERS) {
  OPEN(const Element, a);
  OPEN(const Element, b);
  OPEN(Element, output);
  DECLARE_SCRATCH(Reals, scratch);
  const WorkItem item = work_item(&tiling, &kept, &along);
  Batch batch = load_batch(a, b, &item, item.first);
  const Element edge_a = load_edge(a, &item, 0, padding());
  const Element edge_b = BACKWARD ? load_edge(b, &item, 1, padding()) : edge_a;

  // The line's maximum, which keeps every exp at or below 1.
  Reals maxima = all_of(maximum_with(NO_MAXIMUM, edge_a));
  if (!BACKWARD) maxima = team_max(maxima_with(maxima, &batch), item.team, item.width, scratch);

  // The terms, and their sum.
  const real edge_term = ROWS ? term_of(edge_a, edge_b, maxima.of[0]) : 0;
  Reals sums = all_of(edge_term);
  real terms[BATCH][LANES];
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      terms[step][lane] =
          term_of(batch.a[step].lane[lane], batch.b[step].lane[lane], maxima.of[LINE_OF(lane)]);
      sums.of[LINE_OF(lane)] += terms[step][lane];
    }
  const Reals factors = factors_of(team_sum(sums, item.team, item.width, scratch));

  // The results.
  if (BACKWARD) keep_packed(&batch);
  UNROLL_FOR(step, BATCH) {
    Vector results;
    UNROLL_FOR(lane, LANES) {
      results.lane[lane] = result_of(batch.a[step].lane[lane], batch.b[step].lane[lane],
                                     terms[step][lane], factors.of[LINE_OF(lane)]);
    }
    store_vector(output, &item, OUTPUT_VIEW, item.first + step * item.team, results);
  }
  store_edge(output, &item, OUTPUT_VIEW, result_of(edge_a, edge_b, edge_term, factors.of[0]));
}
