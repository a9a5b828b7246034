// Checks each item's indices, and says which slice it goes to and which row it comes from.
// An item whose index is at fault becomes {0, -1}.
//
//   GROUP_SIZE, and the macros of slices_key.cl

#include "backends/common/moves/kernels/slices_key.cl"
#include "backends/common/scatter/kernels/grouping.cl"

FUNCTION index_t segment_of(const index_t item, GLOBAL const index_t* starts, index_t segments) {
  index_t first = 0;
  while (segments > 1) {
    const index_t skipped = segments / 2;
    if (starts[first + skipped] <= item) first += skipped;
    segments -= skipped;
  }
  return first;
}

KERNEL(GROUP_SIZE)
slices_locate(BUFFER(const INDEX_TYPE, index), BUFFER(const index_t, starts), BUFFER(Keyed, keyed),
              BUFFER(index_t, sources), BUFFER(Fault, fault), const LocateShape shape) {
  OPEN(const INDEX_TYPE, index);
  OPEN(const index_t, starts);
  OPEN(Keyed, keyed);
  OPEN(index_t, sources);
  OPEN(Fault, fault);
  const index_t item = global_id();
  if (item >= shape.items) return;

  const index_t key = key_of_item(index, item, &shape);
  if (key < 0) report_item(fault, index, item, &shape);
  Keyed located = {key < 0 ? 0 : key, key < 0 ? -1 : item};
  if (shape.segments > 0) {
    const index_t segment = segment_of(item, starts, shape.segments);
    sources[item] = shape.into_segments ? located.key : segment;
    if (shape.into_segments) located.key = segment;
  }
  keyed[item] = located;
}
