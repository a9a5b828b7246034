// The forward kernel's producers: a warp for each of k, v, q and the mask, so that none waits for
// another's ring. The first also claims the tiles, as late as it can.

#include "backends/common/attention/kernels/attention_keys.cl"
#include "backends/cuda/hopper/attention/kernels/forward_tile.cu"
#include "backends/cuda/hopper/attention/kernels/inputs.cu"

// This lane's part of a block. Without pages, lane 0 copies all of it.
struct BlockCopy {
  int batch, head, row;

  FUNCTION BlockCopy(const Inputs& in, const Tile& tile, int first_key)
      : batch(tile.batch), head(tile.key_head), row(first_key + lane_id() * KEY_RUN) {
    if (!IS_PAGED || !takes_part()) return;
    const bool is_needed = row < tile.end_key && tile.first_key < tile.end_key;
    index_t slot = row;
    row = divmod(&slot, in.shape->page_size);
    // Page -1 lies outside the tensor, and so reads as zeros.
    batch = is_needed ? checked_page(in.shape, in.block_table, in.fault, tile.batch, slot) : -1;
  }
  FUNCTION static bool takes_part() { return lane_id() < (IS_PAGED ? TILE_N / KEY_RUN : 1); }

  template <class Block>
  FUNCTION void start(Block block, const TensorMap& map, u32 barrier) const {
    if (takes_part()) block.from(lane_id() * KEY_RUN, 0).load(map, barrier, batch, head, row);
  }
};

FUNCTION Tile tile_at(const Inputs& in, int batch, int head, int query) {
  index_t key_head = head;
  divmod(&key_head, in.shape->group);
  const int length = sequence_length(in.shape, in.kv_lengths, in.fault, batch);
  const int last_query = index_min(query + tile_queries, in.shape->queries) - 1;
  const Span keys = keys_of_queries(in.shape, length, query, last_query);
  Tile tile = {batch, head, (int)key_head, query, length, (int)keys.first, (int)keys.end};
  tile.blocks = max(1, (int)ceil_div(tile.end_key - block_key(tile, 0), TILE_N));
  return tile;
}

FUNCTION void claim_tiles_and_load_keys(const Inputs& in, SharedMemory shared, const TensorMap& map,
                                        const TileOrder& order, u32* counter) {
  TileQueue<Tile> tiles = shared.tiles();
  KeyRing ring = shared.keys();
  for_each_claimed_tile(order, counter, [&](int batch, int pack, int rank) {
    // Under a causal mask, the last queries have the most keys.
    const Tile tile =
        tile_at(in, batch, pack * PACKED_HEADS, (order.tiles_per_head - 1 - rank) * tile_queries);
    tiles.push(tile);
    for (int block = 0; block < tile.blocks; ++block) {
      const BlockCopy copy(in, tile, block_key(tile, block));
      fill_stage(ring, Keys::bytes, [&](u32 full) { copy.start(Keys{ring.stage()}, map, full); });
    }
  });
  tiles.close();
}

FUNCTION void load_values(const Inputs& in, SharedMemory shared, const TensorMap& map) {
  TileQueue<Tile> tiles = shared.tiles();
  ValueRing ring = shared.values();
  u32 mended = 0;
  for (Tile tile; tiles.pop(tile);) {
    for (int block = 0; block < tile.blocks; ++block) {
      const int key = block_key(tile, block);
      const BlockCopy copy(in, tile, key);
      const Values values{ring.stage()};
      const auto start = [&](u32 barrier) { copy.start(values, map, barrier); };
      if (HAS_LENGTHS && key + TILE_N > tile.length) {
        fill_and_mend_stage(ring, Values::bytes, mended, start,
                            [&] { values.clear_rows_from(tile.length - key); });
      } else {
        fill_stage(ring, Values::bytes, start);
      }
    }
  }
}

FUNCTION void load_queries(SharedMemory shared, const TensorMap& map) {
  TileQueue<Tile> tiles = shared.tiles();
  QueryRing place = shared.queries(0);
  for (Tile tile; tiles.pop(tile); place.advance()) {
    UNROLL_FOR(consumer, CONSUMERS) {
      QueryRing ring = shared.queries(consumer);
      ring.index = place.index;
      ring.parity = place.parity;
      fill_stage(ring, Queries::bytes, [&](u32 full) {
        if (lane_id() != 0) return;
        Queries{ring.stage()}.load(map, full, tile.batch, tile.head / PACKED_HEADS,
                                   tile.query + consumer * consumer_queries);
      });
    }
  }
}

FUNCTION void load_masks(SharedMemory shared, const TensorMap& map) {
  TileQueue<Tile> tiles = shared.tiles();
  MaskRing ring = shared.masks();
  for (Tile tile; tiles.pop(tile);) {
    for (int block = 0; block < tile.blocks; ++block) {
      fill_stage(ring, Mask::bytes, [&](u32 full) {
        if (lane_id() != 0) return;
        Mask{ring.stage()}.load(map, full, tile.batch, tile.head / PACKED_HEADS, tile.query,
                                block_key(tile, block));
      });
    }
  }
}
