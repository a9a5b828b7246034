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
  // The loads of y start first, or they would wait for the labels.
  Vector batch[BATCH];
  load_vectors(y, &item, 0, item.first, 0, batch);
  const Element edge = load_edge(y, &item, 0, 0);
  i64 stated[LINES];
  u64 label[LINES];
  UNROLL_FOR(line, LINES) {
    const index_t at = line_start(&item, 2, line);
    stated[line] = has_wide_labels ? ((GLOBAL const i64*)labels)[at] : labels[at];
    label[line] = from_start(stated[line], tiling.length);
  }

  for (index_t first = item.first;;) {
    UNROLL_FOR(step, BATCH) {
      UNROLL_FOR(lane, LANES) {
        const index_t position = position_of(&item, vector_of_step(&item, first, step), lane);
        batch[step].lane[lane] =
            less_one_if(position == label[LINE_OF(lane)], batch[step].lane[lane]);
      }
      store_step(dx, &item, 1, first, step, batch);
    }
    first += BATCH * item.team;
    if (FULL_STEPS > 0 || first >= item.end) break;
    load_vectors(y, &item, 0, first, 0, batch);
  }
  store_edge(dx, &item, 1, less_one_if(item.edge == (i64)label[0], edge));
  UNROLL_FOR(line, LINES) checked_index(fault, stated[line], tiling.length);
}
