// A merge sort of each line's k entries, in the workspace. With `width` 0, each work-group sorts a
// tile of SORT_CAPACITY entries. Otherwise sorted runs of `width` are merged in pairs: each entry
// moves by as many places as the other run has entries before it. The last merge writes the
// results. The host defines the macros of top_k_lines.cl.

#include "backends/common/reductions/kernels/top_k_lines.cl"

FUNCTION index_t count_preceding(GLOBAL const Entry* entries, index_t count, const Entry entry) {
  index_t low = 0;
  while (low < count) {
    const index_t middle = low + (count - low) / 2;
    if (precedes(entries[middle], entry)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

KERNEL(GROUP_SIZE)
top_k_merge(TOP_K_PARAMETERS, BUFFER(const Entry, from), BUFFER(Entry, to), const index_t width,
            const Selection selection, const Kept kept) {
  OPEN_TOP_K;
  OPEN(const Entry, from);
  OPEN(Entry, to);
  SHARED Entry tile[SORT_CAPACITY];
  const index_t k = selection.k, tiles = ceil_div(k, SORT_CAPACITY);
  const index_t number = group_id() / tiles, first = group_id() % tiles * SORT_CAPACITY;
  const int count = index_min(k - first, SORT_CAPACITY);
  GLOBAL const Entry* const entries = from + number * k;

  for (int at = local_id(); at < count; at += GROUP_SIZE) tile[at] = entries[first + at];
  sort_entries(tile, width == 0 ? count : 1);

  const Line line = find_line(&selection, &kept, number);
  const index_t own = width == 0 ? first : first & -width, other = own ^ width;
  const index_t others = other < k ? index_min(k - other, width) : 0;
  for (int at = local_id(); at < count; at += GROUP_SIZE) {
    const Entry entry = tile[at];
    const index_t ordinal = index_min(own, other) + (first - own) + at +
                            count_preceding(entries + index_min(other, k), others, entry);
    if (width >= k - width) {
      EMIT(line.starts, selection.strides, ordinal, entry.place);
    } else {
      to[number * k + ordinal] = entry;
    }
  }
}
