// A tile of the backward kernel, and the shared memory through which its operands pass. A tile is
// some keys of one head. Each of its steps takes a block of queries, of one head of the group.
//
//   TILE_M                 queries in a block: 64, or 128 for head sizes up to 64
//   TILE_N                 keys in a tile. Of 128, each of the two consumers has half. Large heads
//                          leave room for 64, and the consumers then halve the gradients' columns
//   HEAD_SIZE, VALUE_SIZE  rounded up to multiples of 16
//   STAGES, KEY_STAGES

#include "backends/cuda/hopper/attention/kernels/backward.h"
#include "backends/cuda/hopper/attention/kernels/mask.cu"
#include "backends/cuda/hopper/attention/kernels/scheduler.cu"

constexpr bool shares_keys = TILE_N == 64;

// The consumers take equal numbers of whole panels: of dq, and if they share keys of dk and dv too.
constexpr int padded_head_size = TILE_M == 128 ? 64 : (HEAD_SIZE + 127) / 128 * 128;
constexpr int padded_value_size = shares_keys ? (VALUE_SIZE + 127) / 128 * 128 : VALUE_SIZE;

struct Tile {
  int batch, key_head, key;
  int length;                   // Of the sequence.
  int first_query, query_step;  // From one block to the next, up or down.
  int first_step, end_step;
};

struct Step {
  int head, query;

  // Its first row in the workspace.
  FUNCTION i64 flat_row(const AttentionShape& shape, const BackwardShape& backward,
                        const Tile& tile) const {
    return (u32)((tile.batch * shape.heads + head) * backward.padded_queries + query);
  }
};

template <class Work>
FUNCTION void for_each_step(const AttentionShape& shape, const BackwardShape& backward,
                            const Tile& tile, Work work) {
  for (int step = tile.first_step; step < tile.end_step; step += backward.split.value) {
    index_t block = step;
    const int member = divmod(&block, shape.group);
    work(Step{(int)(tile.key_head * shape.group.value + member),
              tile.first_query + (int)block * tile.query_step});
  }
}

using Keys = Panels<TILE_N, padded_head_size>;
using Values = Panels<TILE_N, padded_value_size>;
using Queries = Panels<TILE_M, padded_head_size>;
using OutputGradients = Panels<TILE_M, padded_value_size>;
using ScoreGradients = Panels<128, TILE_M>;  // Transposed, with 64 rows for each consumer.
using Mask = MaskBlock<TILE_M, TILE_N>;

struct KeyRing : Ring<KEY_STAGES, Keys::bytes + Values::bytes> {
  FUNCTION Keys k() const { return {stage()}; }
  FUNCTION Values v() const { return {k().start + Keys::bytes}; }
};

struct QueryRing : Ring<STAGES, Queries::bytes + OutputGradients::bytes + Mask::bytes> {
  FUNCTION Queries q() const { return {stage()}; }
  FUNCTION OutputGradients dy() const { return {q().start + Queries::bytes}; }
  FUNCTION Mask mask() const { return {dy().start + OutputGradients::bytes}; }
};

struct SharedMemory {
  static constexpr int row_term_bytes = 2 * 4 * TILE_M;
  u32 start;

  FUNCTION ScoreGradients score_gradients(u32 index) const {
    return {start + KeyRing::bytes + QueryRing::bytes + index * ScoreGradients::bytes};
  }
  // What prepare_backward.cu wrote, for a stage of the queries.
  FUNCTION u32 row_terms(u32 stage) const {
    return score_gradients(2).start + stage * row_term_bytes;
  }
  FUNCTION TileQueue<Tile> tiles() const { return TileQueue<Tile>(row_terms(STAGES)); }
  FUNCTION KeyRing keys() const { return {{start, row_terms(STAGES) + TileQueue<Tile>::bytes}}; }
  FUNCTION QueryRing queries() const {
    return {{start + KeyRing::bytes, keys().barriers + KeyRing::barrier_bytes}};
  }
};
