// What the kernels of top_k on long lines share.
//
//   LANES  elements in an aligned vector of x, or 1
//   KEPT_RANK, GROUP_SIZE, and the macros of top_k_order.cl

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/vectors.cl"
#include "backends/common/reductions/kernels/top_k_order.cl"

DECLARE_AXES(Kept, KEPT_RANK, 3)
DECLARE_VECTOR(Vector, Element, LANES)

typedef struct {
  index_t starts[3];
  // Vector v starts at v * LANES - overhang, so that it is aligned, and its chunk too.
  index_t overhang;
} Line;

FUNCTION Line find_line(const Selection* selection, const Kept* kept, index_t number) {
  Line line = {{0, 0, 0}, 0};
  Kept_locate(kept, selection->first_line + number, line.starts);
  line.overhang =
      LANES > 1 ? line.starts[0] & (((index_t)LANES << selection->vector_shift) - 1) : 0;
  return line;
}

// A bitonic sort by the whole work-group. The entries need no barrier before it or after it.
FUNCTION void sort_entries(SHARED_POINTER Entry* entries, const int count) {
  int size = 1;
  while (size < count) size *= 2;
  for (int at = count + local_id(); at < size; at += GROUP_SIZE) entries[at] = no_entry();
  sync_group();
  for (int block = 2, distance = 1; block <= size;) {
    for (int pair = local_id(); pair < size / 2; pair += GROUP_SIZE) {
      const int low = 2 * pair - (pair & (distance - 1));
      const Entry a = entries[low], b = entries[low + distance];
      if (precedes(b, a) == ((low & block) == 0)) entries[low] = b, entries[low + distance] = a;
    }
    sync_group();
    distance /= 2;
    if (distance == 0) distance = block, block *= 2;
  }
}
