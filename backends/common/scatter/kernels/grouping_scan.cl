// Running sums over the items of a work-group.
//
//   GROUP_SIZE  a multiple of 32

#include "backends/common/dialect/group.cl"

#define SCAN_SLOTS (HAS_PTX ? 32 : GROUP_SIZE + GROUP_SIZE / 16)

#if HAS_PTX
DEFINE_SHUFFLE(count_of_lane, index_t, word_of_lane)

FUNCTION index_t sum_up_to_lane(index_t sum) {
  const int lane = (u32)local_id() % WARP_SIZE;
  UNROLL for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
    const index_t earlier = count_of_lane(sum, lane - distance);
    if (lane >= distance) sum += earlier;
  }
  return sum;
}
#endif

// The sum of `value` over the group's earlier items. A barrier must precede the next call.
FUNCTION index_t sum_before(const index_t value, SHARED_POINTER index_t* scratch) {
  const u32 item = local_id();
#if HAS_PTX
  const int lane = item % WARP_SIZE, warp = item / WARP_SIZE;
  const index_t in_warp = sum_up_to_lane(value);
  if (lane == WARP_SIZE - 1) scratch[warp] = in_warp;
  sync_group();
  return in_warp - value + count_of_lane(sum_up_to_lane(lane < warp ? scratch[lane] : 0), warp);
#else
  scratch[item] = value;
  sync_group();
  index_t sum = 0;
  for (u32 other = item & ~15; other < item; ++other) sum += scratch[other];
  if ((item & 15) == 15) scratch[GROUP_SIZE + item / 16] = sum + value;
  sync_group();
  for (u32 run = 0; run < item / 16; ++run) sum += scratch[GROUP_SIZE + run];
  return sum;
#endif
}
