// dx = y - onehot(labels). The views are y, dx and labels.
//
//   X_TYPE, and the macros of line_tiling.cl

#include "backends/common/dialect/faults.cl"

typedef X_TYPE Element;
#include "backends/common/reductions/kernels/line_tiling.cl"

FUNCTION Element less_one_if(bool is_label, Element y) {
  return is_label ? NARROW(X_TYPE, WIDEN(X_TYPE, y) - 1) : y;
}

STREAMING_KERNEL
cross_entropy_backward(BUFFER(const Element, y), BUFFER(Element, dx), BUFFER(const i32, labels),
                       const i32 has_wide_labels, BUFFER(Fault, fault), TILING_PARAMETERS) {
  OPEN(const Element, y);
  OPEN(Element, dx);
  OPEN(const i32, labels);
  OPEN(Fault, fault);
  const WorkItem item = work_item(&tiling, &kept, &along);
  if (!item.has_line) return;
  const i64 stated =
      has_wide_labels ? ((GLOBAL const i64*)labels)[item.start[2]] : labels[item.start[2]];
  // It is checked last, so that no load waits for it.
  const u64 label = from_start(stated, tiling.length);

  const Element edge = load_edge(y, &item, 0, 0);

  for (index_t first = item.first; first < item.end; first += BATCH * item.team) {
    Vector batch[BATCH];
    UNROLL_FOR(step, BATCH) batch[step] = load_vector(y, &item, 0, first + step * item.team, 0);
    UNROLL_FOR(step, BATCH) {
      const index_t at = first + step * item.team;
      UNROLL_FOR(lane, LANES) {
        batch[step].lane[lane] =
            less_one_if(position_of(&item, at, lane) == label, batch[step].lane[lane]);
      }
      store_vector(dx, &item, 1, at, batch[step]);
    }
  }
  store_edge(dx, &item, 1, less_one_if(item.edge == (i64)label, edge));
  checked_index(fault, stated, tiling.length);
}
