// insert in one pass, for a window that is shorter than y on one axis alone. A word's place counts
// along that axis and those inside it.
//
//   ELEMENT, LANES  what a word is made of
//   STEPS           words per work-item, all in flight at once
//   RANK, GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/moves/kernels/splice.h"

DECLARE_VECTOR(Word, ELEMENT, LANES)
DECLARE_AXES(SpliceAxes, RANK, 4)
enum { IN_Y, IN_X, IN_SRC, PLACE };

KERNEL(GROUP_SIZE)
splice(BUFFER(Word, y), BUFFER(const Word, x), BUFFER(const Word, src), const SpliceShape shape,
       const SpliceAxes axes) {
  OPEN(Word, y);
  OPEN(const Word, x);
  OPEN(const Word, src);
  const index_t first = (index_t)group_id() * (GROUP_SIZE * STEPS) + local_id();
  index_t at[STEPS][4] = {{0}};
  Word words[STEPS];
  UNROLL_FOR(step, STEPS) {
    SpliceAxes_locate(&axes, index_min(first + step * GROUP_SIZE, shape.count - 1), at[step]);
    const bool is_inside = is_within(at[step][PLACE] - shape.first, shape.length);
    words[step] = *(is_inside ? src + (at[step][IN_SRC] - shape.src_shift) : x + at[step][IN_X]);
  }
  UNROLL_FOR(step, STEPS) {
    if (first + step * GROUP_SIZE < shape.count) y[at[step][IN_Y]] = words[step];
  }
}
