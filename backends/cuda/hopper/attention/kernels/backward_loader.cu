// The backward kernel's producers: a warp that claims tiles and fetches their queries, and one for
// their keys and values.

#include "backends/common/attention/kernels/attention_keys.cl"
#include "backends/cuda/hopper/attention/kernels/backward_tile.cu"
#include "backends/cuda/hopper/attention/kernels/inputs.cu"

// Under a causal mask, the first keys have the most queries.
FUNCTION Tile tile_at(const Inputs& in, const BackwardShape& backward, int batch, int key_head,
                      index_t rank) {
  const int first_step = divmod(&rank, backward.split), key = rank * TILE_N;
  const int length = sequence_length(in.shape, in.kv_lengths, in.fault, batch);
  const Span queries = queries_of_keys(in.shape, length, key, min(key + TILE_N, length) - 1);
  const bool is_empty = key >= length || queries.first == queries.end;
  const int first = queries.first / TILE_M, end = is_empty ? first : ceil_div(queries.end, TILE_M);
  // A head's tiles should meet the same queries at the same time, while those are in L2. The long
  // ones start together, so they go down from the last query. The short ones start one by one as
  // those end, so they go up.
  const bool descends = 2 * key < in.shape->keys;
  return {batch,
          key_head,
          key,
          length,
          (descends ? end - 1 : first) * TILE_M,
          descends ? -TILE_M : TILE_M,
          first_step,
          (end - first) * (int)in.shape->group.value};
}

FUNCTION void claim_tiles_and_load_queries(const Inputs& in, const BackwardShape& backward,
                                           SharedMemory shared, const TensorMap& q_map,
                                           const TensorMap& dy_map, const TensorMap& mask_map,
                                           const float* row_terms, const TileOrder& order,
                                           u32* counter) {
  constexpr int bytes = QueryRing::bytes / STAGES + SharedMemory::row_term_bytes;
  TileQueue<Tile> tiles = shared.tiles();
  QueryRing ring = shared.queries();
  for_each_claimed_tile(order, counter, [&](int batch, int key_head, int rank) {
    const Tile tile = tile_at(in, backward, batch, key_head, rank);
    tiles.push(tile);
    for_each_step(*in.shape, backward, tile, [&](const Step step) {
      fill_stage(ring, bytes, [&](u32 full) {
        if (lane_id() != 0) return;
        ring.q().load(q_map, full, batch, step.head, step.query);
        ring.dy().load(dy_map, full, batch, step.head, step.query);
        ring.mask().load(mask_map, full, batch, step.head, step.query, tile.key);
        bulk_load(shared.row_terms(ring.index),
                  row_terms + 2 * step.flat_row(*in.shape, backward, tile),
                  SharedMemory::row_term_bytes, full);
      });
    });
  });
  tiles.close();
}

FUNCTION void load_keys_and_values(SharedMemory shared, const TensorMap& k_map,
                                   const TensorMap& v_map) {
  TileQueue<Tile> tiles = shared.tiles();
  KeyRing ring = shared.keys();
  u32 mended = 0;
  for (Tile tile; tiles.pop(tile);) {
    if (tile.first_step >= tile.end_step) continue;
    const Keys keys = ring.k();
    const Values values = ring.v();
    const auto start = [&](u32 barrier) {
      if (lane_id() != 0) return;
      keys.load(k_map, barrier, tile.batch, tile.key_head, tile.key);
      values.load(v_map, barrier, tile.batch, tile.key_head, tile.key);
    };
    if (HAS_LENGTHS && tile.key + TILE_N > tile.length) {
      fill_and_mend_stage(ring, Keys::bytes + Values::bytes, mended, start, [&] {
        keys.clear_rows_from(tile.length - tile.key);
        values.clear_rows_from(tile.length - tile.key);
      });
    } else {
      fill_stage(ring, Keys::bytes + Values::bytes, start);
    }
  }
}
