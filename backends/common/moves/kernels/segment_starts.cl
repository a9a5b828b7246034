// From the lengths of segments to where each starts. Whatever the lengths, the starts rise from 0
// to `total`, and only the first bad length is reported.
//
// A work-group takes a chunk of lengths, and adds up all before it by itself, which is cheaper than
// a second launch. For long lists a first launch, with `makes_totals`, leaves the chunks' sums.
//
//   LENGTH_TYPE
//   GROUP_SIZE  a multiple of 16

#include "backends/common/dialect/faults.cl"
#include "backends/common/moves/kernels/slices.h"

typedef struct {
  u64 own, earlier;  // Of this chunk, and of those before it.
} LengthSums;

// Lengths and sums stop at `cap`, one past the total, which a negative length counts as.
FUNCTION u64 capped(const u64 sum, const u64 cap) { return sum < cap ? sum : cap; }

KERNEL(GROUP_SIZE)
segment_starts(BUFFER(const LENGTH_TYPE, lengths), BUFFER(u64, totals), BUFFER(index_t, starts),
               BUFFER(Fault, fault), const LengthsShape shape) {
  OPEN(const LENGTH_TYPE, lengths);
  OPEN(u64, totals);
  OPEN(index_t, starts);
  OPEN(Fault, fault);
  SHARED LengthSums items[GROUP_SIZE], runs[GROUP_SIZE / 16];
  const int item = local_id();
  const u64 cap = (u64)shape.total + 1;
  const index_t chunk = (index_t)group_id() * GROUP_SIZE * shape.share;
  const index_t begin = chunk + index_min(item * shape.share, shape.segments - chunk);
  const index_t end = index_min(begin + shape.share, shape.segments);

  LengthSums mine = {0, 0};
  if (shape.has_totals) {
    for (u32 group = item; group < group_id(); group += GROUP_SIZE) {
      mine.earlier = capped(mine.earlier + totals[group], cap);
    }
  } else if (!shape.makes_totals) {
    for (index_t first = item; first < chunk; first += 16 * GROUP_SIZE) {
      UNROLL_FOR(step, 16) {
        const index_t at = first + step * GROUP_SIZE;
        const u64 length = capped((i64)lengths[index_min(at, chunk) * shape.stride], cap);
        mine.earlier += at < chunk ? length : 0;
      }
      mine.earlier = capped(mine.earlier, cap);
    }
  }
  for (index_t at = begin; at < end; ++at) {
    mine.own = capped(mine.own + capped((i64)lengths[at * shape.stride], cap), cap);
  }

  // Runs of 16 work-items, and then the runs. No tensor is so long that 32 caps overflow.
  items[item] = mine;
  sync_group();
  LengthSums before = {0, 0};
  for (int other = item & ~15; other < item; ++other) {
    before.own += items[other].own;
    before.earlier += items[other].earlier;
  }
  if ((item & 15) == 15) {
    runs[item / 16].own = capped(before.own + mine.own, cap);
    runs[item / 16].earlier = capped(before.earlier + mine.earlier, cap);
  }
  sync_group();
  u64 start = before.own;
  for (int run = 0; run < GROUP_SIZE / 16; ++run) {
    start += runs[run].earlier + (run < item / 16 ? runs[run].own : 0);
  }

  if (shape.makes_totals) {
    if (item == GROUP_SIZE - 1) totals[group_id()] = capped(start + mine.own, cap);
    return;
  }
  for (index_t at = begin; at < end; ++at) {
    const i64 length = lengths[at * shape.stride];
    const i64 left = (i64)shape.total - (i64)capped(start, cap);
    const i64 shortest = at == shape.segments - 1 ? left : 0;
    if (left >= 0 && (length < shortest || length > left)) {
      record_fault(fault, INVALID_LENGTHS, length, shortest, left);
    }
    starts[at] = capped(start, shape.total);
    start = capped(start + capped(length, cap), cap);
  }
  if (group_id() == 0 && item == 0) {
    starts[shape.segments] = shape.total;
    if (shape.segments == 0 && shape.total > 0) {
      record_fault(fault, INVALID_LENGTHS, 0, shape.total, shape.total);
    }
  }
}
