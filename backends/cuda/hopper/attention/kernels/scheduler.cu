// Which tile a block takes next. A block stays on its multiprocessor, where one warp claims tiles
// and passes them on to the others.
//
// Heads come in sections, so that the blocks at work read the same data, which stays in L2. Within
// a section, the longest tiles of all its heads come first, and short ones fill the gaps.

#include "backends/common/dialect/group.cl"
#include "backends/cuda/hopper/attention/kernels/panels.cu"
#include "backends/cuda/hopper/attention/kernels/scheduler.h"

// Calls `work(batch, head, rank)` in a whole warp; rank 0 is a head's longest tile. Where tiles
// differ in length, blocks claim them from `counter`, which the kernel before this one clears.
// Without one they take turns.
template <class Work>
FUNCTION void for_each_claimed_tile(const TileOrder& order, u32* counter, Work work) {
  for (u32 claimed = blockIdx.x; claimed < order.heads * order.tiles_per_head;) {
    index_t section = claimed;
    const u32 within = divmod(&section, order.section_tiles);
    const index_t first_head = section * order.section_heads;
    const u32 heads = index_min(order.section_heads, order.heads - first_head);
    index_t batch = first_head + within % heads;
    const int head = divmod(&batch, order.heads_per_batch);
    work((int)batch, head, (int)(within / heads));

    if (counter != nullptr) {
      OPEN(u32, counter);
      claimed = word_of_lane(lane_id() == 0 ? atomicAdd(counter, 1) : 0, 0);
    }
    claimed += gridDim.x;
  }
}

// A Tile is eight ints, of which the first is its batch. A negative batch ends the work.
template <class Tile>
struct TileQueue {
  using Slots = Ring<4, 32>;
  static constexpr int bytes = Slots::bytes + Slots::barrier_bytes;
  union Words {
    Tile tile;
    u32 words[8];
  };
  Slots slots;

  FUNCTION explicit TileQueue(u32 start) : slots{start, start + Slots::bytes} {}

  FUNCTION void push(const Tile& tile) {
    const Words entry = {tile};
    slots.wait_until_empty();
    if (lane_id() == 0) {
      UNROLL_FOR(i, 2) store_shared_chunk(slots.stage() + 16 * i, entry.words + 4 * i);
      barrier_arrive(slots.full());
    }
    slots.advance();
  }
  FUNCTION void close() { push({-1}); }

  // False once the queue is closed.
  FUNCTION bool pop(Tile& tile) {
    Words entry;
    slots.wait_until_full();
    UNROLL_FOR(i, 2) load_shared_chunk(entry.words + 4 * i, slots.stage() + 16 * i);
    // From lane 0, so that the compiler knows them to be the same across a warp.
    UNROLL_FOR(i, 8) entry.words[i] = __shfl_sync(~0u, entry.words[i], 0);
    release_stage(slots);
    tile = entry.tile;
    return tile.batch >= 0;
  }
};
