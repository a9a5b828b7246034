// A tile of the forward kernel, and the shared memory through which its operands pass.
//
//   CONSUMERS              warpgroups, each with 64 of a tile's rows
//   PACKED_HEADS           query heads of one key head that alternate along those rows: 1, 2, 4 or
//   8 TILE_N                 keys in a block, which is what one step of the main loop takes
//   HEAD_SIZE, VALUE_SIZE  rounded up to multiples of 16
//   KEY_RUN                with pages, the keys of one copy: it divides both a page and a block
//   STAGES, QUERY_STAGES

#include "backends/cuda/hopper/attention/kernels/mask.cu"
#include "backends/cuda/hopper/attention/kernels/scheduler.cu"

constexpr int consumer_queries = 64 / PACKED_HEADS, tile_queries = CONSUMERS * consumer_queries;

struct Tile {
  int batch, head, key_head, query;
  int length;              // Of the sequence.
  int first_key, end_key;  // Of those that any of its queries keeps.
  int blocks;              // At least one, so that a tile without keys needs no path of its own.
};

// The first block starts where a copy can.
FUNCTION int block_key(const Tile& tile, int block) {
  return (u32)tile.first_key / KEY_RUN * KEY_RUN + block * TILE_N;
}

// The two rows of a consumer's thread.
struct OwnRows {
  int batch, head, first_query;

  FUNCTION OwnRows(const Tile& tile, int consumer)
      : batch(tile.batch),
        head(tile.head + fragment_row() % PACKED_HEADS),
        first_query(tile.query + consumer * consumer_queries + fragment_row() / PACKED_HEADS) {}
  FUNCTION int query(int row) const { return first_query + row * 8 / PACKED_HEADS; }
};

using Queries = Panels<64, HEAD_SIZE>;
using Keys = Panels<TILE_N, HEAD_SIZE>;
using Values = Panels<TILE_N, VALUE_SIZE>;
using Mask = MaskBlock<64 * CONSUMERS, TILE_N>;
using QueryRing = Ring<QUERY_STAGES, Queries::bytes>;
using KeyRing = Ring<STAGES, Keys::bytes>;
using ValueRing = Ring<STAGES, Values::bytes>;
using MaskRing = Ring<STAGES, Mask::bytes>;

struct SharedMemory {
  static constexpr int stage_bytes =
      KeyRing::bytes + ValueRing::bytes + MaskRing::bytes + CONSUMERS * QueryRing::bytes;
  u32 start;

  FUNCTION u32 barriers() const { return start + stage_bytes + TileQueue<Tile>::bytes; }
  FUNCTION TileQueue<Tile> tiles() const { return TileQueue<Tile>(start + stage_bytes); }
  FUNCTION KeyRing keys() const { return {start, barriers()}; }
  FUNCTION ValueRing values() const {
    return {start + KeyRing::bytes, barriers() + KeyRing::barrier_bytes};
  }
  FUNCTION MaskRing masks() const {
    return {values().start + ValueRing::bytes, values().barriers + ValueRing::barrier_bytes};
  }
  // Each consumer has a ring of its own, since they end a tile at different times.
  FUNCTION QueryRing queries(int consumer) const {
    return {masks().start + MaskRing::bytes + consumer * QueryRing::bytes,
            masks().barriers + MaskRing::barrier_bytes + consumer * QueryRing::barrier_bytes};
  }
};
