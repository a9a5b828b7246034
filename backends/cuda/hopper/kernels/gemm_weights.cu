// scaled_matmul of 16-bit activations by 4-bit or 8-bit weights, on wgmma and TMA.
//
// Only wgmma's first factor can come from registers, where weights are scaled, and only its second
// can be narrow. So this makes the transpose of y: each consumer has 64 columns, and all the rows
// of the tile, from 16 to 256. It scales the next 64 terms while the last ones are multiplied.

#include "backends/cuda/hopper/kernels/scale_feed.cu"

#include "backends/common/products/kernels/epilogue.cl"
#include "backends/cuda/hopper/kernels/cluster_sums.cu"
#include "backends/cuda/hopper/kernels/weight_fragments.cu"

DEFINE_WGMMA(wgmma, TILE_M, A_TYPE, A_TYPE, 0, 0)

// A stage has a box of `a` for every 64 terms, and then the codes.
constexpr int boxes = SLICE_DEPTH / 64, box_bytes = TILE_M * 128, part_depth = SLICE_DEPTH / PARTS;
typedef float ColumnSums[TILE_M / 8][4];

FUNCTION int first_slice(const Tile& tile) { return tile.depth_begin / SLICE_DEPTH; }
FUNCTION int end_slice(const Tile& tile) { return ceil_div(tile.depth_end, SLICE_DEPTH); }

FUNCTION void fetch_weights_tile(const Shape* s, const Tile& tile, const TensorMap& a,
                                 const TensorMap& b, Pipeline& pipeline) {
  const int absent_rows = TILE_M - index_min(s->rows, TILE_M);  // The box of `a` leaves them out.
  for (int slice = first_slice(tile); slice < end_slice(tile); ++slice, pipeline.advance()) {
    const int depth = slice * SLICE_DEPTH, column = tile.column;
    pipeline.wait_until_empty();
    barrier_expect(pipeline.full(), STAGE_BYTES - boxes * absent_rows * 128);
    tma_load(pipeline.stage() + boxes * box_bytes, b, pipeline.full(),
             (ALONG_DEPTH ? depth : column) / (8 / B_BITS), ALONG_DEPTH ? column : depth, 0, 0, 0);
    UNROLL_FOR(box, boxes) {
      tma_load(pipeline.stage() + box * box_bytes, a, pipeline.full(), depth + 64 * box, tile.row,
               0, 0, 0);
    }
  }
}

FUNCTION void multiply_weights(ColumnSums& sums, const Tile& tile, const WeightReader& reader,
                               Pipeline& pipeline) {
  static_assert(boxes % 2 == 0, "the two sets of fragments take turns");
  u32 fragments[2][4][4], in_use = 0;
  for (int slice = first_slice(tile); slice < end_slice(tile); ++slice, pipeline.advance()) {
    pipeline.wait_until_full();
    WeightReader::Words words[2];
    u32 scales[PARTS][2];
    // Each box is loaded before the products of the last, which hide the wait.
    const auto load = [&](int box) {
      UNROLL_FOR(half, 2) {
        const int depth = 64 * box + 32 * half, part = depth / part_depth;
        reader.load(words[half], pipeline.stage() + boxes * box_bytes, depth);
        if (depth % part_depth == 0) {
          load_shared_pair(scales[part], fed_word(pipeline, part, reader.column()));
        }
      }
    };
    load(0);
    UNROLL_FOR(box, boxes) {
      UNROLL_FOR(half, 2) {
        reader.scale(fragments[box % 2] + 2 * half, words[half],
                     scales[(64 * box + 32 * half) / part_depth]);
      }
      if (box + 1 < boxes) load(box + 1);
      fence_registers(fragments[box % 2]);
      wgmma_fence();
      const u64 rows = tile_descriptor(pipeline.stage() + box * box_bytes);
      UNROLL_FOR(step, 4) wgmma(sums, fragments[box % 2][step], advanced(rows, 32 * step), 1);
      wgmma_commit();
      wgmma_wait<1>();  // Which frees the other fragments.
      if (box == 0) release(in_use);
    }
    in_use = pipeline.empty();
  }
  wgmma_wait<0>();
  release(in_use);
  fence_registers(sums);
}

// A lane has its two columns in two of every eight rows.
FUNCTION void store_columns(const Shape* s, const Epilogue& group, const BlockValues& a_scale,
                            const float* bias, ColumnSums& sums, index_t first_row,
                            index_t column) {
  const auto row_of = [&](int i) { return first_row + i / 2 * 8 + threadIdx.x % 4 * 2 + i % 2; };
  // All the loads come before the first store, which they could not pass.
  UNROLL_FOR(i, TILE_M / 4) {
    const float scale = block_value(&a_scale, index_min(row_of(i), s->rows - 1), 0);
    UNROLL_FOR(e, 2) sums[i / 2][2 * e + i % 2] = sums[i / 2][2 * e + i % 2] * scale + bias[e];
  }
  UNROLL_FOR(i, TILE_M / 4) {
    const index_t row = row_of(i);
    const float pair[2] = {sums[i / 2][i % 2], sums[i / 2][2 + i % 2]};
    UNROLL for (int e = 0; e < 2; e += Y_RUN) {
      if (row < s->rows && column + e < s->columns) {
        store_run(s, group, at_row(s, group, row), row, column + e, pair + e);
      }
    }
  }
}

TILE_KERNEL gemm_weights(CONTRACTION_PARAMETERS, MAP_PARAMETER a_map, MAP_PARAMETER b_map,
                         SCALE_PARAMETERS) {
  extern __shared__ __align__(1024) u8 memory[];
  Pipeline pipeline = start_pipeline(shared_address(memory), a_map, b_map);
  DECLARE_CONTRACTION;
  DECLARE_FACTOR_SCALES(factors);

  const auto fetch = [&](const Tile& tile) { fetch_weights_tile(s, tile, a_map, b_map, pipeline); };
  const auto feed = [&](const Tile& tile) {
    FedLine lines[TILE_N / 64][2];
    UNROLL_FOR(i, TILE_N / 64) {
      const index_t column = index_min(tile.column + 64 * i + threadIdx.x % 64, s->columns - 1);
      lines[i][0] = FedLine::of_column(factors.b_scale, column);
      lines[i][1] = FedLine::of_column(factors.b_zero, column);
    }
    feed_scales<SLICE_DEPTH>(
        s, first_slice(tile), end_slice(tile), lines, pipeline,
        [](const float* numbers) { return scale_word(numbers[0], numbers[1]); });
  };
  const auto multiply = [&](const Tile& tile) {
    const WeightReader reader(threadIdx.x / 32 - 4);
    const index_t column = tile.column + reader.column();
    BIAS_TYPE stored_bias[2] = {0, 0};
    UNROLL_FOR(e, ROW_BIAS ? 2 : 0) {
      stored_bias[e] = bias[index_min(column + e, s->columns - 1) * s->bias.channel];
    }
    ColumnSums sums[1] = {};
    multiply_weights(sums[0], tile, reader, pipeline);
    // Two warps may share 32 columns.
    const Strips<1, TILE_M / 8> strips(ceil_div(s->columns - tile.column, 32) * 32,
                                       consumer_index());
    strips.gather(sums, pipeline.start);
    if (strips.is_own(0)) {
      const float own_bias[2] = {WIDEN(BIAS_TYPE, stored_bias[0]),
                                 WIDEN(BIAS_TYPE, stored_bias[1])};
      store_columns(s, at_group(s, epilogue, 0, tile.split), factors.a_scale, own_bias, sums[0],
                    tile.row, column);
    }
    strips.leave();
  };
  take_roles(
      pipeline, [&] { for_each_tile(s, fetch); }, [&] { for_each_tile(s, feed); },
      [&] { for_each_tile(s, multiply); });
}
