// Lines that a run's registers hold, in one batch for each item: every byte moves once.

KERNEL(GROUP_SIZE)
softmax_held(BUFFER(const Element, a), BUFFER(const Element, b), BUFFER(Element, output),
             const Sweep sweep) {
  OPEN(const Element, a);
  OPEN(const Element, b);
  OPEN(Element, output);
  DECLARE_SCRATCH(Reals, scratch);
  const Seat seat = take_seat(&sweep);
  const Batch batch = load_batch(a, b, &sweep, &seat, seat.first);
  const Element edge_a = load_edge(a, &seat, 0, no_term());
  const Element edge_b = BACKWARD ? load_edge(b, &seat, 1, no_term()) : edge_a;

  Reals peaks = all_of(peak_with(NO_PEAK, edge_a));
  if (!BACKWARD) peaks = OVER_RUN(max_all, peaks_with(peaks, &batch), seat, scratch);

  const real edge_term = ROWS ? term_of(edge_a, edge_b, peaks.of[0]) : 0;
  Reals sums = all_of(edge_term);
  real terms[BATCH][LANES];
  EACH(at, BATCH) EACH(lane, LANES) {
    terms[at][lane] =
        term_of(batch.a[at].lane[lane], batch.b[at].lane[lane], peaks.of[LINE_OF(lane)]);
    sums.of[LINE_OF(lane)] += terms[at][lane];
  }
  const Reals factors = factors_of(OVER_RUN(add_all, sums, seat, scratch));

  EACH(at, BATCH) {
    Vector results;
    EACH(lane, LANES) {
      results.lane[lane] = result_of(batch.a[at].lane[lane], batch.b[at].lane[lane],
                                     terms[at][lane], factors.of[LINE_OF(lane)]);
    }
    store_slot(output, &sweep, &seat, OUTPUT_VIEW, seat.first + at * seat.run, results);
  }
  store_edge(output, &seat, OUTPUT_VIEW, result_of(edge_a, edge_b, edge_term, factors.of[0]));
}
