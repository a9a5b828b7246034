// Adds the partial sums that `a` holds, one whole y after another, and applies the epilogue.
// The order is fixed, so a split sum stays deterministic.
//
//   WAYS  work-items that share the splits of one run of y

#include "backends/common/products/kernels/epilogue.cl"
#include "backends/common/products/kernels/split_k_reduce.h"

#define RUNS_PER_GROUP (GROUP_SIZE / WAYS)
DECLARE_VECTOR(SumRun, sum_t, Y_RUN)

// As element_at, with no division.
FUNCTION Element element_by_digits(const Shape* s, const OutputExtents* extents, index_t flat) {
  Element element;
  if (!Y_ALONG_COLUMNS) element.row = divmod(&flat, extents->rows);
  element.column = divmod(&flat, extents->columns);
  element.group = divmod(&flat, extents->groups);
  if (Y_ALONG_COLUMNS) element.row = flat;
  return element;
}

KERNEL(GROUP_SIZE) split_k_reduce(CONTRACTION_PARAMETERS, const OutputExtents extents) {
  OPEN_CONTRACTION;
  const index_t count = s->groups * s->rows * s->columns;
  const index_t flat = ((index_t)group_id() * RUNS_PER_GROUP + local_id() % RUNS_PER_GROUP) * Y_RUN;
  const int way = local_id() / RUNS_PER_GROUP;

  // Before the sums, so that the loads of the arguments overlap theirs.
  const Element element = element_by_digits(s, &extents, index_min(flat, count - 1));
  const Epilogue group = at_group(s, epilogue, element.group, 0),
                 line = at_row(s, group, element.row);
  SumRun sums = {{0}};
  const index_t splits = flat < count ? s->splits : 0;
  _Pragma("unroll 4") for (index_t split = way; split < splits; split += WAYS) {
    const SumRun part = LOAD_VECTOR(SumRun, a + flat + split * count);
    UNROLL for (int i = 0; i < Y_RUN; ++i) sums.lane[i] += part.lane[i];
  }
#if WAYS > 1
  SHARED SumRun shares[GROUP_SIZE];
  shares[local_id()] = sums;
  sync_group();
  if (way > 0) return;
  UNROLL for (int other = 1; other < WAYS; ++other) {
    const SumRun part = shares[other * RUNS_PER_GROUP + local_id()];
    UNROLL for (int i = 0; i < Y_RUN; ++i) sums.lane[i] += part.lane[i];
  }
#endif
  if (flat >= count) return;
  store_run(s, group, line, element.row, element.column, sums.lane);
}
