// The frame of a persistent kernel whose operands come by TMA. In the first warpgroup one thread,
// the producer, fetches slices, and two warps may feed scales beside them. The other warpgroups are
// consumers. The fetches for the next tile run while the last one is stored.
//
//   CONSUMERS
//   PING_PONG  1 if two consumers take whole tiles in turns, rather than share each
//   FEEDS  1 if there are scales; see scale_feed.cu

#include "backends/common/dialect/group.cl"
#include "backends/cuda/hopper/kernels/pipeline.cu"
#include "backends/cuda/hopper/kernels/tma.cu"
#include "backends/cuda/hopper/kernels/wgmma.cu"

#define MAP_PARAMETER const __grid_constant__ TensorMap

constexpr int sharers = PING_PONG ? 1 : CONSUMERS;  // Of a tile.

FUNCTION int consumer_index() { return warp_index() / 4 - 1; }

// A warpgroup tells all the blocks that write to a stage that it has read it; 0 is no stage. Its
// products end together, so one thread can speak for all. But each reads scales for itself.
constexpr int releases = FEEDS ? 128 + 4 * (CLUSTER - 1) : CLUSTER;
FUNCTION void release(u32 empty) {
  const u32 member = threadIdx.x % 128;
  if (empty == 0) return;
  if (FEEDS) {
    barrier_arrive(empty);
    if (CLUSTER > 1) __syncwarp();
    if (CLUSTER > 1 && member % 32 == 0) barrier_arrive_remote(cluster_rank() ^ 1, empty);
  } else if (member % 32 == 0 && member / 32 < CLUSTER) {
    CLUSTER == 1 ? barrier_arrive(empty) : barrier_arrive_remote(member / 32, empty);
  }
}

// In ping-pong, one consumer stores its tile while the other has the tensor cores. A consumer waits
// for its turn, since a stage's parity cannot tell it that it is two laps ahead.
FUNCTION void wait_for_turn() { named_barrier_wait(2 + consumer_index(), 256); }
FUNCTION void pass_turn() { named_barrier_arrive(3 - consumer_index(), 256); }

// The whole block calls it first, with the maps that the producer will use. The ring starts at
// `start`, a multiple of 1,024 as the swizzle is.
template <class... Maps>
FUNCTION Pipeline start_pipeline(u32 start, const Maps&... maps) {
  const u32 warp = warp_index();
  if (warp == 0 && is_elected()) (prefetch_map(maps), ...);
  if (warp == 1) Pipeline(start).init(sharers * releases, FEEDS ? 1 + 64 : 1, 0);
  __syncthreads();
  if (CLUSTER > 1) cluster_sync_relaxed();
  follow_previous_kernel();
  return Pipeline(start);
}

// Each role is a function that goes through all of the block's tiles.
template <class Fetch, class Feed, class Multiply>
FUNCTION void take_roles(Pipeline& pipeline, Fetch fetch, Feed feed, Multiply multiply) {
  const u32 warp = warp_index();
  if (warp < 4) {
    // The fetching warpgroup hands its registers to the sums.
    if (CONSUMERS == 2) shrink_registers_to<56>();
    if (FEEDS && warp >= 2) {
      feed();
    } else if (warp == 0 && is_elected()) {
      fetch();
      // A block's barriers must outlast its partner's last releases.
      for (int stage = 0; CLUSTER > 1 && stage < STAGES; ++stage, pipeline.advance()) {
        pipeline.wait_until_empty();
      }
    }
  } else {
    if (CONSUMERS == 2) grow_registers_to<224>();
    multiply();
  }
  outlast_previous_kernel();
}
