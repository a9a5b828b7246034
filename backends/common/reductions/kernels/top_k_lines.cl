// What the kernels of top_k on long lines share.
//
//   CAPACITY  ranks that a work-group sorts, a power of two
//   LANES     elements in an aligned vector of x, or 1
//   KEPT_RANK, GROUP_SIZE

DECLARE_AXES(Kept, KEPT_RANK, 3)

typedef struct {
  index_t first_line, lines;  // Those of this launch.
  index_t length, k;
  index_t steps[3];  // Along a line, in each view.
  index_t chunk_shift;
  Divisor chunks;  // The most in a line.
  Kept kept;
} Selection;

typedef struct {
  index_t starts[3];
  // Chunk c starts at (c << chunk_shift) - overhang, so that its vectors are aligned.
  index_t overhang;
} Line;

FUNCTION Line find_line(const Selection* selection, index_t number) {
  Line line = {{0, 0, 0}, 0};
  Kept_locate(&selection->kept, selection->first_line + number, line.starts);
  line.overhang = line.starts[0] & (LANES - 1);
  return line;
}

// A bitonic sort by the whole work-group. The ranks need no barrier before it or after it.
FUNCTION void sort_ranks(SHARED_POINTER Rank* ranks, const int count) {
  int size = 1;
  while (size < count) size *= 2;
  for (int at = count + local_id(); at < size; at += GROUP_SIZE) ranks[at] = no_rank();
  sync_group();
  for (int block = 2, distance = 1; block <= size;) {
    for (int pair = local_id(); pair < size / 2; pair += GROUP_SIZE) {
      const int low = 2 * pair - (pair & (distance - 1));
      const Rank a = ranks[low], b = ranks[low + distance];
      if (precedes(b, a) == ((low & block) == 0)) ranks[low] = b, ranks[low + distance] = a;
    }
    sync_group();
    distance /= 2;
    if (distance == 0) distance = block, block *= 2;
  }
}
