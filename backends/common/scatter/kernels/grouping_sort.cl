// A stable radix sort by key. Each pass is count_digits, sum_counts and move_by_digit.
//
//   GROUP_SIZE  also the radix: a power of two, from 32
//   ROUNDS      a work-group's tile has GROUP_SIZE * ROUNDS places

#include "backends/common/dialect/atomics.cl"
#include "backends/common/scatter/kernels/grouping.cl"
#include "backends/common/scatter/kernels/grouping_scan.cl"

#define WORDS (GROUP_SIZE / 32)

FUNCTION int digit_of(const Keyed keyed, const SortShape shape) {
  return (keyed.key >> shape.shift) & (GROUP_SIZE - 1);
}

FUNCTION index_t place_in_round(const int round) {
  return ((index_t)group_id() * ROUNDS + round) * GROUP_SIZE + local_id();
}

// `counts` has a row for each digit: a count for each tile, and then their total.
KERNEL(GROUP_SIZE)
count_digits(BUFFER(const Keyed, from), BUFFER(index_t, counts), const SortShape shape) {
  OPEN(const Keyed, from);
  OPEN(index_t, counts);
  SHARED u32 seen[GROUP_SIZE];
  int digits[ROUNDS];
  UNROLL_FOR(round, ROUNDS) {
    digits[round] = digit_of(from[index_min(place_in_round(round), shape.places - 1)], shape);
  }
  seen[local_id()] = 0;
  sync_group();
  UNROLL_FOR(round, ROUNDS) {
    if (place_in_round(round) < shape.places) atomic_add32(&seen[digits[round]], 1u);
  }
  sync_group();
  counts[local_id() * (shape.tiles + 1) + group_id()] = seen[local_id()];
}

// A group for each digit, which turns each count into the sum of those before it.
KERNEL(GROUP_SIZE) sum_counts(BUFFER(index_t, counts), const SortShape shape) {
  OPEN(index_t, counts);
  SHARED index_t scratch[SCAN_SLOTS];
  GLOBAL index_t* const row = counts + group_id() * (shape.tiles + 1);
  const index_t share = ceil_div(shape.tiles, GROUP_SIZE);
  const index_t begin = local_id() * share, end = index_min(begin + share, shape.tiles);
  index_t sum = 0;
  for (index_t tile = begin; tile < end; ++tile) sum += row[tile];
  sum = sum_before(sum, scratch);
  for (index_t tile = begin; tile < end; ++tile) {
    const index_t count = row[tile];
    row[tile] = sum;
    sum += count;
  }
  if (local_id() == GROUP_SIZE - 1) row[shape.tiles] = sum;
}

// In each round every item sets its bit in the mask of its digit. The bits below give its rank.
KERNEL(GROUP_SIZE)
move_by_digit(BUFFER(const Keyed, from), BUFFER(const index_t, counts), BUFFER(Keyed, to),
              const SortShape shape) {
  OPEN(const Keyed, from);
  OPEN(const index_t, counts);
  OPEN(Keyed, to);
  SHARED index_t scratch[SCAN_SLOTS];
  SHARED index_t firsts[WORDS][GROUP_SIZE];
  SHARED u32 masks[WORDS][GROUP_SIZE];
  const int item = local_id(), word = item / 32;
  const u32 bit = 1u << (item & 31);

  Keyed mine[ROUNDS];
  UNROLL_FOR(round, ROUNDS) {
    mine[round] = from[index_min(place_in_round(round), shape.places - 1)];
  }
  UNROLL_FOR(each, WORDS) masks[each][item] = 0;
  GLOBAL const index_t* const row = counts + item * (shape.tiles + 1);
  index_t next = row[group_id()];  // Where the digit that this item looks after goes on.
  next += sum_before(row[shape.tiles], scratch);

  UNROLL_FOR(round, ROUNDS) {
    const int digit = digit_of(mine[round], shape);
    const bool present = place_in_round(round) < shape.places;
    if (present) atomic_add32(&masks[word][digit], bit);
    sync_group();
    const int rank = ones_in(masks[word][digit] & (bit - 1));
    UNROLL_FOR(each, WORDS) {
      firsts[each][item] = next;
      next += ones_in(masks[each][item]);
    }
    sync_group();
    if (present) to[firsts[word][digit] + rank] = mine[round];
    if (present && rank == 0) masks[word][digit] = 0;
    sync_group();
  }
}

// An item for each key, and one more, finds the first place whose key is not below it.
KERNEL(GROUP_SIZE)
find_starts(BUFFER(const Keyed, sorted), BUFFER(index_t, starts), const SortShape shape) {
  OPEN(const Keyed, sorted);
  OPEN(index_t, starts);
  const index_t key = global_id();
  if (key > shape.keys) return;
  index_t low = 0, high = shape.places;
  while (low < high) {
    const index_t middle = low + (high - low) / 2;
    if (sorted[middle].key < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  starts[key] = low;
}
