// A merge sort of each line's k ranks, in the workspace. With `width` 0, each work-group sorts a
// tile of CAPACITY ranks. Otherwise sorted runs of `width` are merged in pairs: each rank moves by
// as many places as the other run has ranks before it. The last merge writes the results.

FUNCTION index_t count_preceding(GLOBAL const Rank* ranks, index_t count, const Rank rank) {
  index_t low = 0;
  while (low < count) {
    const index_t middle = low + (count - low) / 2;
    if (precedes(ranks[middle], rank)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

KERNEL(GROUP_SIZE)
top_k_merge(TOP_K_PARAMETERS, BUFFER(const Rank, from), BUFFER(Rank, to), const index_t width,
            const Selection selection) {
  OPEN_TOP_K;
  OPEN(const Rank, from);
  OPEN(Rank, to);
  SHARED Rank tile[CAPACITY];
  const index_t k = selection.k, tiles = steps_to_cover(k, CAPACITY);
  const index_t number = group_id() / tiles, first = group_id() % tiles * CAPACITY;
  const int count = least(k - first, CAPACITY);
  GLOBAL const Rank* const ranks = from + number * k;

  for (int at = local_id(); at < count; at += GROUP_SIZE) tile[at] = ranks[first + at];
  sort_ranks(tile, width == 0 ? count : 1);

  const Line line = find_line(&selection, number);
  const index_t own = width == 0 ? first : first & -width, other = own ^ width;
  const index_t others = other < k ? least(k - other, width) : 0;
  for (int at = local_id(); at < count; at += GROUP_SIZE) {
    const Rank rank = tile[at];
    const index_t ordinal = least(own, other) + (first - own) + at +
                            count_preceding(ranks + least(other, k), others, rank);
    if (width >= k - width) {
      EMIT(line.starts, selection.steps, ordinal, rank.place);
    } else {
      to[number * k + ordinal] = rank;
    }
  }
}
