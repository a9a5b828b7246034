// softmax, or its gradient, of lines that fit in the registers of a team, or of a cluster's teams.
// Each item loads its whole share as one batch, so every byte moves once.
//
//   KEEPS_TERMS  0 if an item keeps its elements instead, and works out each term again
//   and the macros of softmax_terms.cl

#include "backends/common/reductions/kernels/softmax_terms.cl"

HOLDING_KERNEL
softmax_held(BUFFER(const Element, a), BUFFER(const Element, b), BUFFER(Element, output),
             TILING_PARAMETERS) {
  OPEN(const Element, a);
  OPEN(const Element, b);
  OPEN(Element, output);
  DECLARE_SCRATCH(Reals, scratch);
  Cluster cluster = join_cluster();
  const WorkItem item = work_item(&tiling, &kept, &along);
  Batch batch = load_batch(a, b, &item, item.first);
  const Element edge_a = load_edge(a, &item, 0, padding());
  const Element edge_b = BACKWARD ? load_edge(b, &item, 1, padding()) : edge_a;

  // The line's maximum, which keeps every exp at or below 1.
  Reals maxima = all_of(maximum_with(NO_MAXIMUM, edge_a));
  if (!BACKWARD) {
    maxima = team_max(maxima_with(maxima, &batch), item.team, item.width, scratch);
    maxima = OF_ALL_PARTS(&cluster, &item, max_each, maxima);
    if (!KEEPS_TERMS) keep_packed(&batch);
  }

  // The terms, and their sum.
  const real edge_term = ROWS ? term_of(edge_a, edge_b, maxima.of[0]) : 0;
  Reals sums = all_of(edge_term);
  real terms[BATCH][LANES];
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      const Element own = batch.a[step].lane[lane], other = batch.b[step].lane[lane];
      const real maximum = maxima.of[LINE_OF(lane)];
      terms[step][lane] =
          KEEPS_TERMS ? term_of(own, other, maximum) : summand_of(own, other, maximum);
      sums.of[LINE_OF(lane)] += terms[step][lane];
    }
  sums = team_sum(sums, item.team, item.width, scratch);
  const Reals factors = factors_of(OF_ALL_PARTS(&cluster, &item, add_each, sums));

  // The results.
  if (!item.has_line) return;
  if (!KEEPS_TERMS) keep_packed(&batch);
  Vector results[BATCH];
  UNROLL_FOR(step, BATCH) {
    UNROLL_FOR(lane, LANES) {
      const Element own = batch.a[step].lane[lane], other = batch.b[step].lane[lane];
      const real term =
          KEEPS_TERMS ? terms[step][lane] : term_of(own, other, maxima.of[LINE_OF(lane)]);
      results[step].lane[lane] = result_of(own, other, term, factors.of[LINE_OF(lane)]);
    }
    store_step(output, &item, OUTPUT_VIEW, item.first, step, results);
  }
  store_edge(output, &item, OUTPUT_VIEW, result_of(edge_a, edge_b, edge_term, factors.of[0]));
}
