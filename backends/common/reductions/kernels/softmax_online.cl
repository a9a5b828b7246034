// softmax, or its gradient, of lines of any length. They are read twice: for a running maximum and
// sum, and for the results. Lines in several parts take a launch for each reading, and pass their
// summaries through the workspace. The host defines the macros of softmax_terms.cl.

#include "backends/common/reductions/kernels/softmax_summary.cl"

STREAMING_KERNEL
softmax_online(BUFFER(const Element, a), BUFFER(const Element, b), BUFFER(Element, output),
               BUFFER(Summary, parts), const i32 has_parts, TILING_PARAMETERS) {
  OPEN(const Element, a);
  OPEN(const Element, b);
  OPEN(Element, output);
  OPEN(Summary, parts);
  DECLARE_SCRATCH(Reals, scratch);
  const WorkItem item = work_item(&tiling, &kept, &along);
  const index_t span = BATCH * item.team;
  const Element edge_a = load_edge(a, &item, 0, padding());
  const Element edge_b = BACKWARD ? load_edge(b, &item, 1, padding()) : edge_a;

  Summary summary = {all_of(NO_MAXIMUM), all_of(0)};
  if (has_parts) {
    for (index_t part = item.member; item.has_line && part < tiling.parts; part += item.team) {
      add_part(&summary, parts + part * tiling.lines + item.line);
    }
  } else {
    summary = summary_of_edge(edge_a, edge_b);
    for (index_t at = item.first; at < item.end; at += span) {
      const Batch batch = load_batch(a, b, &item, at);
      summary = with_terms(rescaled(summary, maxima_with(summary.maxima, &batch)), &batch);
    }
  }
  summary = team_summary(summary, &item, scratch);
  if (tiling.parts > 1 && !has_parts) {
    if (item.has_line && item.member == 0) parts[item.part * tiling.lines + item.line] = summary;
    return;
  }

  // Backwards, since what was read last is the likeliest to be in the cache still.
  const Reals factors = factors_of(summary.sums);
  const index_t batches = item.first < item.end ? ceil_div(item.end - item.first, span) : 0;
  for (index_t at = item.first + (batches - 1) * span; at >= item.first; at -= span) {
    const Batch batch = load_batch(a, b, &item, at);
    Vector results[BATCH];
    UNROLL_FOR(step, BATCH) {
      UNROLL_FOR(lane, LANES) {
        results[step].lane[lane] =
            finished(batch.a[step].lane[lane], batch.b[step].lane[lane],
                     summary.maxima.of[LINE_OF(lane)], factors.of[LINE_OF(lane)]);
      }
      store_step(output, &item, OUTPUT_VIEW, at, step, results);
    }
  }
  store_edge(output, &item, OUTPUT_VIEW,
             finished(edge_a, edge_b, summary.maxima.of[0], factors.of[0]));
}
