// Lines of any length, read twice: for a running maximum and sum, and for the results. Lines in
// several parts take a launch for each reading, and pass their summaries through the workspace.

typedef struct {
  Reals peaks, sums;  // The sums are of terms relative to the peaks.
} Summary;

FUNCTION Summary raised_to(Summary summary, const Reals peaks) {
  if (!BACKWARD) EACH(line, LINES) {
      summary.sums.of[line] *= decay(summary.peaks.of[line], peaks.of[line]);
    }
  summary.peaks = peaks;
  return summary;
}

FUNCTION Summary with_batch(Summary summary, const Batch* batch) {
  summary = raised_to(summary, peaks_with(summary.peaks, batch));
  EACH(at, BATCH) EACH(lane, LANES) {
    summary.sums.of[LINE_OF(lane)] +=
        term_of(batch->a[at].lane[lane], batch->b[at].lane[lane], summary.peaks.of[LINE_OF(lane)]);
  }
  return summary;
}

// Not through raised_to: NVIDIA's OpenCL compiler loses the sums in those copies of a part.
FUNCTION void add_part(Summary* summary, GLOBAL const Summary* part) {
  EACH(line, LINES) {
    const real own = summary->peaks.of[line], other = part->peaks.of[line];
    const real peak = fmax(own, other);
    summary->peaks.of[line] = peak;
    summary->sums.of[line] = summary->sums.of[line] * (BACKWARD ? 1 : decay(own, peak)) +
                             part->sums.of[line] * (BACKWARD ? 1 : decay(other, peak));
  }
}

FUNCTION Element finished(Element a, Element b, real peak, real factor) {
  return result_of(a, b, term_of(a, b, peak), factor);
}

STREAMING_KERNEL
softmax_online(BUFFER(const Element, a), BUFFER(const Element, b), BUFFER(Element, output),
               BUFFER(Summary, parts), const i32 has_parts, const Sweep sweep) {
  OPEN(const Element, a);
  OPEN(const Element, b);
  OPEN(Element, output);
  OPEN(Summary, parts);
  DECLARE_SCRATCH(Reals, scratch);
  const Seat seat = take_seat(&sweep);
  const index_t step = BATCH * seat.run;
  const Element edge_a = load_edge(a, &seat, 0, no_term());
  const Element edge_b = BACKWARD ? load_edge(b, &seat, 1, no_term()) : edge_a;

  Summary summary = {all_of(NO_PEAK), all_of(0)};
  if (has_parts) {
    for (index_t part = seat.member; seat.has_line && part < sweep.parts; part += seat.run) {
      add_part(&summary, parts + part * sweep.lines + seat.line);
    }
  } else {
    if (ROWS) {
      summary.peaks.of[0] = peak_with(NO_PEAK, edge_a);
      summary.sums.of[0] = term_of(edge_a, edge_b, summary.peaks.of[0]);
    }
    for (index_t slot = seat.first; slot < seat.end; slot += step) {
      const Batch batch = load_batch(a, b, &sweep, &seat, slot);
      summary = with_batch(summary, &batch);
    }
  }
  if (!BACKWARD) summary = raised_to(summary, OVER_RUN(max_all, summary.peaks, seat, scratch));
  summary.sums = OVER_RUN(add_all, summary.sums, seat, scratch);
  if (sweep.parts > 1 && !has_parts) {
    if (seat.has_line && seat.member == 0) parts[seat.part * sweep.lines + seat.line] = summary;
    return;
  }

  // Backwards, since what was read last is the likeliest to be in the cache still.
  const Reals factors = factors_of(summary.sums);
  const index_t batches = seat.first < seat.end ? steps_to_cover(seat.end - seat.first, step) : 0;
  for (index_t slot = seat.first + (batches - 1) * step; slot >= seat.first; slot -= step) {
    const Batch batch = load_batch(a, b, &sweep, &seat, slot);
    EACH(at, BATCH) {
      Vector results;
      EACH(lane, LANES) {
        results.lane[lane] = finished(batch.a[at].lane[lane], batch.b[at].lane[lane],
                                      summary.peaks.of[LINE_OF(lane)], factors.of[LINE_OF(lane)]);
      }
      store_slot(output, &sweep, &seat, OUTPUT_VIEW, slot + at * seat.run, results);
    }
  }
  store_edge(output, &seat, OUTPUT_VIEW,
             finished(edge_a, edge_b, summary.peaks.of[0], factors.of[0]));
}
