// Running sums over the members of a team, as group.cl has teams. The file that includes this one
// first declares Sums, with the functions no_sums and add_sums.
//
//   Scanned scanned = team_scan(mine, team, stride, scratch);  with ALL_REDUCE_SLOTS(stride) slots
//
// Every item of the group must make the call. No sum is taken back by a subtraction, so an infinity
// reaches only the members after it. `stride` is at most 32.

#include "backends/common/dialect/group.cl"

typedef struct {
  Sums before;  // Of the earlier members.
  Sums total;   // Of all of them, with the same bits in each.
} Scanned;

// Members are scanned in blocks, whose totals lie `step` slots apart from `slots` on.
FUNCTION Scanned across_blocks(const Sums before, SHARED_POINTER const Sums* slots, const int step,
                               const int blocks, const int own) {
  Scanned scanned = {before, no_sums()};
  for (int block = 0; block < blocks; ++block) {
    if (block == own) scanned.before = add_sums(scanned.total, before);
    const Sums other = slots[block * step];
    scanned.total = add_sums(scanned.total, other);
  }
  return scanned;
}

#if HAS_PTX

DEFINE_SHUFFLE(sums_of_lane, Sums, word_of_lane)

// A block is a warp.
FUNCTION Scanned team_scan(Sums through, const int team, const int stride,
                           SHARED_POINTER Sums* scratch) {
  const int lane = local_id() & (WARP_SIZE - 1), warp = local_id() >> 5;
  const int span = WITHIN_WARP(team * stride), place = lane & (span - 1);
  UNROLL for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
    if (distance < stride || distance >= span) continue;
    const Sums earlier = sums_of_lane(through, lane - distance);
    if (place >= distance) through = add_sums(earlier, through);
  }
  Scanned scanned;
  scanned.before = sums_of_lane(through, lane - stride);
  if (place < stride) scanned.before = no_sums();
  const int warps = team * stride >> 5, column = lane & (stride - 1);
  if (warps <= 1) {
    scanned.total = sums_of_lane(through, lane | (span - stride));
    return scanned;
  }
  if (lane >= WARP_SIZE - stride) scratch[warp * stride + column] = through;
  sync_group();
  scanned = across_blocks(scanned.before, scratch + (warp & -warps) * stride + column, stride,
                          warps, warp & (warps - 1));
  sync_group();
  return scanned;
}

#else

FUNCTION Scanned team_scan(const Sums own, const int team, const int stride,
                           SHARED_POINTER Sums* scratch) {
  const int item = local_id(), size = team < 16 ? team : 16;
  const int member = item / stride & (team - 1), place = member & (size - 1);
  scratch[item] = own;
  sync_group();
  Sums before = no_sums();
  for (int back = place; back > 0; --back) {
    const Sums earlier = scratch[item - back * stride];
    before = add_sums(before, earlier);
  }
  // No other member has read the slot of a block's last one.
  if (place == size - 1) scratch[item] = add_sums(before, own);
  sync_group();
  const Scanned scanned = across_blocks(before, scratch + item + (size - 1 - member) * stride,
                                        size * stride, team / size, member / size);
  sync_group();
  return scanned;
}

#endif
