// dx = y - onehot(labels). The views are y, dx and labels.

FUNCTION Element less_one_if(bool is_label, Element y) {
  return is_label ? NARROW(X_TYPE, WIDEN(X_TYPE, y) - 1) : y;
}

STREAMING_KERNEL
cross_entropy_backward(BUFFER(const Element, y), BUFFER(Element, dx), BUFFER(const i32, labels),
                       const i32 has_wide_labels, BUFFER(Fault, fault), const Sweep sweep) {
  OPEN(const Element, y);
  OPEN(Element, dx);
  OPEN(const i32, labels);
  OPEN(Fault, fault);
  const Seat seat = take_seat(&sweep);
  if (!seat.has_line) return;
  const i64 stated =
      has_wide_labels ? ((GLOBAL const i64*)labels)[seat.start[2]] : labels[seat.start[2]];
  const index_t label = checked_index(fault, stated, sweep.length);

  for (index_t first = seat.first; first < seat.end; first += BATCH * seat.run) {
    Vector batch[BATCH];
    EACH(at, BATCH) batch[at] = load_slot(y, &sweep, &seat, 0, first + at * seat.run, 0);
    EACH(at, BATCH) {
      const index_t slot = first + at * seat.run;
      EACH(lane, LANES) {
        batch[at].lane[lane] =
            less_one_if(position_of(&seat, slot, lane) == label, batch[at].lane[lane]);
      }
      store_slot(dx, &sweep, &seat, 1, slot, batch[at]);
    }
  }
  store_edge(dx, &seat, 1, less_one_if(seat.edge == label, load_edge(y, &seat, 0, 0)));
}
