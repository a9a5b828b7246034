// A consumer of the forward kernel: one warpgroup, with 64 rows of each of the block's tiles.
//
// A step starts two products: the scores of one block of keys, and the weights of the block before
// times its values. The softmax of the new scores then runs under the products of the other
// consumers. They take turns by themselves, since each waits for the tensor cores: barriers that
// enforce the turns only cost time. The steps run on from one tile into the next, so that a tile's
// epilogue is hidden in the same way.
//
//   HAS_SPARE_WEIGHTS  1 if there are registers for a second block of weights, so that the softmax
//                      can start under the consumer's own second product

#include "backends/cuda/hopper/attention/kernels/epilogue.cu"

DEFINE_WGMMA(multiply_keys, TILE_N, ELEMENT, ELEMENT, 0, 0)
DEFINE_WGMMA(multiply_values, VALUE_SIZE, ELEMENT, ELEMENT, 0, 1)

struct Consumer {
  using Softmax = OnlineSoftmax<TILE_N>;

  const Inputs& in;
  const SharedMemory shared;
  const int index;
  QueryRing queries = shared.queries(index);
  KeyRing keys = shared.keys();
  ValueRing values = shared.values();
  MaskRing masks = shared.masks();

  Band band;
  Softmax softmax;
  Softmax::Scores scores;
  Softmax::Weights weights;
  float sums[VALUE_SIZE / 8][4];
  bool has_sums = false;

  FUNCTION void begin_tile(const Tile& tile) {
    const OwnRows rows(tile, index);
    UNROLL_FOR(row, 2) band.set(row, keys_of_query(in.shape, tile.length, rows.query(row)));
    softmax = {pending_scale(in) * LOG2_E};
    queries.wait_until_full();
  }

  FUNCTION void start_scores() {
    wgmma_fence();
    UNROLL_FOR(step, HEAD_SIZE / 16) {
      multiply_keys(scores, Queries{queries.stage()}.columns(step),
                    Keys{keys.stage()}.columns(step), step > 0);
    }
    wgmma_commit();
  }

  // The compiler must have made the factors before the first of a step's products starts.
  FUNCTION void prepare_sums() {
    values.wait_until_full();
    fence_registers(weights);
    fence_registers(sums);
  }

  FUNCTION void start_sums() {
    wgmma_fence();
    UNROLL_FOR(step, TILE_N / 16) {
      multiply_values(sums, weights[step], Values{values.stage()}.rows(step), step > 0 || has_sums);
    }
    wgmma_commit();
  }

  FUNCTION void apply_mask(const OwnRows& rows, int first_key) {
    FOR_EACH_SUM(j, i, TILE_N / 8) {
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

  // Once the products are there.
  FUNCTION void end_scores(const Tile& tile, int block) {
    fence_registers(scores);
    release_stage(keys);
    if (block == tile.blocks - 1) release_stage(queries);
    scale_and_cap(in, scores);
    STAGES_MASK ? apply_staged_mask() : apply_mask(OwnRows(tile, index), block_key(tile, block));
    band.apply(scores, block_key(tile, block));
  }

  FUNCTION void end_sums() {
    wgmma_wait<0>();
    fence_registers(sums);
    release_stage(values);
  }

  // Leaves the masked scores, with the sums still under way.
  FUNCTION void start_step(const Tile& tile, int block) {
    keys.wait_until_full();
    prepare_sums();
    start_scores();
    start_sums();
    wgmma_wait<1>();
    end_scores(tile, block);
  }

  // For any block but a tile's first.
  FUNCTION void end_step() {
    // Warps differ in whether they keep their origin, but must all wait at the same instruction.
    Softmax::Weights spare;
    const bool is_weighed = HAS_SPARE_WEIGHTS && softmax.try_to_keep_origin(spare, scores);
    end_sums();
    if (is_weighed) {
      // gridDim.y is 1. The assembler would merge the two ends of a plain copy, and then make
      // every product wait for the one before.
      UNROLL_FOR(i, TILE_N / 4) weights[i / 4][i % 4] = spare[i / 4][i % 4] * gridDim.y;
      return;
    }
    if (!HAS_SPARE_WEIGHTS && softmax.try_to_keep_origin(weights, scores)) return;
    const float2 correction = softmax.weigh(weights, scores, false);
    FOR_EACH_SUM(j, i, VALUE_SIZE / 8) sums[j][i] *= i < 2 ? correction.x : correction.y;
  }

  FUNCTION void run(const Outputs& out) {
    TileQueue<Tile> tiles = shared.tiles();
    Tile tile;
    tiles.pop(tile);  // There are no more blocks than tiles.

    // The very first step has no sums to start, and the very last no scores.
    begin_tile(tile);
    keys.wait_until_full();
    start_scores();
    wgmma_wait<0>();
    end_scores(tile, 0);
    softmax.weigh(weights, scores, true);

    for (;; has_sums = false) {
      for (int block = 1; block < tile.blocks; ++block, has_sums = true) {
        start_step(tile, block);
        end_step();
      }
      const OwnRows ending_rows(tile, index);
      const Softmax ending = softmax;
      if (!tiles.pop(tile)) {
        prepare_sums();
        start_sums();
        end_sums();
        return store_outputs(in, out, ending_rows, ending, sums);
      }
      begin_tile(tile);
      start_step(tile, 0);
      end_sums();
      softmax.weigh(weights, scores, true);
      store_outputs(in, out, ending_rows, ending, sums);
    }
  }
};
