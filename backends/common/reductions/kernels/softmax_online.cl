// softmax, or its gradient, of lines of any length. They are read twice: for a running maximum and
// sum, and for the results. Lines in several parts take a launch for each reading, and pass their
// summaries through the workspace. The host defines the macros of softmax_terms.cl.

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

FUNCTION Summary with_batch(Summary summary, const Batch* batch) {
  summary = rescaled(summary, maxima_with(summary.maxima, batch));
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      summary.sums.of[LINE_OF(lane)] += term_of(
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

FUNCTION Element finished(Element a, Element b, real maximum, real factor) {
  return result_of(a, b, term_of(a, b, maximum), factor);
}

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
    if (ROWS) {
      summary.maxima.of[0] = maximum_with(NO_MAXIMUM, edge_a);
      summary.sums.of[0] = term_of(edge_a, edge_b, summary.maxima.of[0]);
    }
    for (index_t at = item.first; at < item.end; at += span) {
      const Batch batch = load_batch(a, b, &item, at);
      summary = with_batch(summary, &batch);
    }
  }
  if (!BACKWARD)
    summary = rescaled(summary, team_max(summary.maxima, item.team, item.width, scratch));
  summary.sums = team_sum(summary.sums, item.team, item.width, scratch);
  if (tiling.parts > 1 && !has_parts) {
    if (item.has_line && item.member == 0) parts[item.part * tiling.lines + item.line] = summary;
    return;
  }

  // Backwards, since what was read last is the likeliest to be in the cache still.
  const Reals factors = factors_of(summary.sums);
  const index_t batches = item.first < item.end ? ceil_div(item.end - item.first, span) : 0;
  for (index_t at = item.first + (batches - 1) * span; at >= item.first; at -= span) {
    const Batch batch = load_batch(a, b, &item, at);
    UNROLL_FOR(step, BATCH) {
      Vector results;
      UNROLL_FOR(lane, LANES) {
        results.lane[lane] = finished(batch.a[step].lane[lane], batch.b[step].lane[lane],
                                      summary.maxima.of[LINE_OF(lane)], factors.of[LINE_OF(lane)]);
      }
      store_vector(output, &item, OUTPUT_VIEW, at + step * item.team, results);
    }
  }
  store_edge(output, &item, OUTPUT_VIEW,
             finished(edge_a, edge_b, summary.maxima.of[0], factors.of[0]));
}
