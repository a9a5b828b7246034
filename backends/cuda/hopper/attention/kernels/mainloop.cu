// A consumer of the forward kernel: one warpgroup, with 64 rows of each of the block's tiles.
//
// A step starts two products: the scores of one block of keys, and the weights of the block before
// times its values. The softmax of the new scores runs under the second product, and then under
// those of the other consumers. The steps run on from one tile into the next, so that a tile's
// epilogue is hidden in the same way.
//
//   QUERIES_IN_REGISTERS  1 if there is room for them, which spares shared memory's bandwidth

#include "backends/cuda/hopper/attention/kernels/epilogue.cu"
#include "backends/cuda/hopper/kernels/warpgroups.cu"

DEFINE_WGMMA(multiply_keys, TILE_N, ELEMENT, ELEMENT, 0, 0)
DEFINE_WGMMA(multiply_values, VALUE_SIZE, ELEMENT, ELEMENT, 0, 1)

// Consumers start their products in turn. Left alone they would fall into step, and leave the
// tensor cores idle while all are at their softmax.
struct Turns {
  int consumer;

  FUNCTION void wait() const {
    if (CONSUMERS > 1) named_barrier_wait(1 + consumer, 256);
  }
  FUNCTION void pass() const {
    if (CONSUMERS > 1) named_barrier_arrive(consumer == CONSUMERS - 1 ? 1 : 2 + consumer, 256);
  }
};

struct Consumer {
  const Inputs& in;
  const int index;
  QueryRing queries;
  KeyRing keys;
  ValueRing values;
  MaskRing masks;

  u32 held_queries[HEAD_SIZE / 16][4];
  float scores[TILE_N / 8][4];
  u32 weights[TILE_N / 16][4];
  float sums[VALUE_SIZE / 8][4];
  bool has_sums = false;

  Band band;
  OnlineSoftmax softmax;
  float correction[2];

  FUNCTION Consumer(const Inputs& in, SharedMemory shared, int index)
      : in(in),
        index(index),
        queries(shared.queries(index)),
        keys(shared.keys()),
        values(shared.values()),
        masks(shared.masks()) {}

  FUNCTION void begin_tile(const Tile& tile) {
    const OwnRows rows(tile, index);
    UNROLL_FOR(row, 2) band.set(row, keys_of_query(in.shape, tile.length, rows.query(row)));
    softmax = {};
    queries.wait_until_full();
    if (!QUERIES_IN_REGISTERS) return;
    UNROLL_FOR(step, HEAD_SIZE / 16) {
      load_matrices(held_queries[step], Queries{queries.stage()}.matrix_line(step), false);
    }
    fence_registers(held_queries);
    release_stage(queries);
  }

  FUNCTION void start_scores() {
    wgmma_fence();
    UNROLL_FOR(step, HEAD_SIZE / 16) {
      const u64 right = Keys{keys.stage()}.columns(step);
      QUERIES_IN_REGISTERS
      ? multiply_keys(scores, held_queries[step], right, step > 0)
      : multiply_keys(scores, Queries{queries.stage()}.columns(step), right, step > 0);
    }
    wgmma_commit();
  }

  FUNCTION void start_sums() {
    wgmma_fence();
    UNROLL_FOR(step, TILE_N / 16) {
      multiply_values(sums, weights[step], Values{values.stage()}.rows(step), step > 0 || has_sums);
    }
    wgmma_commit();
  }

  FUNCTION void apply_mask(const OwnRows& rows, int first_key) {
    UNROLL_FOR(j, TILE_N / 8)
      UNROLL_FOR(i, 4) {
        scores[j][i] = with_mask(in, rows.batch, rows.head, rows.query(i / 2),
                                 first_key + 8 * j + fragment_column() + i % 2, scores[j][i]);
      }
  }

  FUNCTION void apply_staged_mask() {
    struct __align__(2 * sizeof(MASK_ENTRY)) Pair {
      MASK_ENTRY entries[2];
    };
    masks.wait_until_full();
    const Mask mask = Mask{masks.stage()}.from(64 * index, 0);
    UNROLL_FOR(j, TILE_N / 8)
      UNROLL_FOR(row, 2) {
        const Pair pair =
            *(const Pair*)mask.at(fragment_row() + 8 * row, 8 * j + fragment_column());
        float* const own = scores[j] + 2 * row;
        UNROLL_FOR(i, 2) own[i] = with_mask_entry(in, pair.entries + i, own[i]);
      }
    release_stage(masks);
  }

  // Once the scores are there. Returns whether the sums need the correction.
  FUNCTION bool weigh_scores(const Tile& tile, int block) {
    fence_registers(scores);
    release_stage(keys);
    if (!QUERIES_IN_REGISTERS && block == tile.blocks - 1) release_stage(queries);
    scale_and_cap(in, scores);
    STAGES_MASK ? apply_staged_mask() : apply_mask(OwnRows(tile, index), block_key(tile, block));
    band.apply(scores, block_key(tile, block));
    return softmax.weigh(scores, pending_scale(in) * LOG2_E, correction);
  }

  FUNCTION void end_sums() {
    wgmma_wait<0>();
    fence_registers(sums);
    release_stage(values);
  }

  FUNCTION void round_weights() {
    round_fragments(weights, scores);
    fence_registers(weights);
  }

  FUNCTION bool step(const Tile& tile, int block) {
    keys.wait_until_full();
    values.wait_until_full();
    Turns{index}.wait();
    start_scores();
    start_sums();
    Turns{index}.pass();
    wgmma_wait<1>();
    const bool corrects = weigh_scores(tile, block);
    end_sums();
    round_weights();
    return corrects;
  }

  FUNCTION void run(TileQueue<Tile> tiles, const Outputs& out) {
    // The first step has no sums to start, and the last no scores. Each block has a first tile.
    Tile tile;
    tiles.pop(tile);
    if (index == CONSUMERS - 1) Turns{index}.pass();
    begin_tile(tile);
    keys.wait_until_full();
    Turns{index}.wait();
    start_scores();
    Turns{index}.pass();
    wgmma_wait<0>();
    weigh_scores(tile, 0);
    round_weights();

    for (;;) {
      for (int block = 1; block < tile.blocks; ++block) {
        if (step(tile, block)) {
          UNROLL_FOR(j, VALUE_SIZE / 8)
            UNROLL_FOR(i, 4) sums[j][i] *= correction[i / 2];
        }
        fence_registers(sums);
        has_sums = true;
      }
      const OwnRows ending_rows(tile, index);
      const OnlineSoftmax ending = softmax;
      if (!tiles.pop(tile)) {
        values.wait_until_full();
        Turns{index}.wait();
        start_sums();
        if (index < CONSUMERS - 1) Turns{index}.pass();
        end_sums();
        return store_outputs(in, out, ending_rows, ending, sums);
      }
      begin_tile(tile);
      step(tile, 0);
      store_outputs(in, out, ending_rows, ending, sums);
      has_sums = false;
    }
  }
};
