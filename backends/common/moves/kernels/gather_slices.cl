// y = the slices of x that index names, a word at a time.
//
//   ELEMENT, LANES  what a word is made of
//   INDEX_TYPE, RANK, GROUP_SIZE
//   STEPS           words per work-item, all in flight at once

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/faults.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/moves/kernels/gather_slices.h"

DECLARE_VECTOR(Word, ELEMENT, LANES)
DECLARE_AXES(GatherAxes, RANK, 3)
enum { IN_X, IN_Y, IN_INDEX };

KERNEL(GROUP_SIZE)
gather_slices(BUFFER(const Word, x), BUFFER(const INDEX_TYPE, index), BUFFER(Word, y),
              BUFFER(Fault, fault), const GatherShape shape, const GatherAxes axes) {
  OPEN(const Word, x);
  OPEN(const INDEX_TYPE, index);
  OPEN(Word, y);
  OPEN(Fault, fault);
  const index_t first = (index_t)group_id() * (GROUP_SIZE * STEPS) + local_id();

  index_t at[STEPS][3] = {{0}};
  INDEX_TYPE named[STEPS];
  UNROLL_FOR(step, STEPS) {
    GatherAxes_locate(&axes, index_min(first + step * GROUP_SIZE, shape.count - 1), at[step]);
    named[step] = index[at[step][IN_INDEX]];
  }
  UNROLL_FOR(step, STEPS) {
    const index_t slice = checked_index(fault, named[step], shape.extent);
    if (slice < 0) return;
    at[step][IN_X] += slice * shape.stride;
  }
  Word words[STEPS];
  UNROLL_FOR(step, STEPS) words[step] = x[at[step][IN_X]];
  UNROLL_FOR(step, STEPS) {
    if (first + step * GROUP_SIZE < shape.count) y[at[step][IN_Y]] = words[step];
  }
}
