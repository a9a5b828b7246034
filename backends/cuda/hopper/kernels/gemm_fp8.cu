// scaled_matmul of two fp8 factors on wgmma and TMA.
//
// The instruction keeps only 14 bits of a sum. So a consumer sums at most a slice, 128 terms, in
// registers of their own, and adds those to its f32 totals while another consumer's products run.
// Scales that change along the sums are applied in that addition, and any others at the end.
//
//   MOVES_SUMS     0 if all terms stay in the short sum, as `math: fast` allows
//   COLUMN_SCALES  0 if the columns of a tile share their scale

#include "backends/cuda/hopper/kernels/scale_feed.cu"
#include "backends/cuda/hopper/kernels/tile_store.cu"

// Of this lane's upper row in a block, within the tile. Its other row is 8 below.
FUNCTION int lane_row(int block) {
  return block * 64 + threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4;
}

// Adds up the tile's slices, one part of one block at a time.
FUNCTION void multiply_in_parts(TileSums& sums, const Slices& slices, int first_block,
                                Pipeline& pipeline) {
  constexpr int steps = 4 / PARTS;
  float partial[TILE_N / 8][4];
  for (int slice = slices.first; slice < slices.end; ++slice, pipeline.advance()) {
    pipeline.wait_until_full();
    const u64 left = tile_descriptor(pipeline.stage() + first_block * 64 * 128),
              right = tile_descriptor(pipeline.stage() + a_bytes);
    UNROLL_FOR(turn, PARTS * blocks) {
      const int part = turn / blocks, block = turn % blocks;
      wgmma_fence();
      UNROLL_FOR(step, steps) {
        const int byte = (part * steps + step) * 32;
        wgmma(partial, advanced(left, block * 64 * 128 + byte), advanced(right, byte), step > 0);
      }
      wgmma_commit();
      float of_row[2] = {1, 1};
      UNROLL_FOR(i, FEEDS ? 2 : 0) {
        of_row[i] = float_of(
            load_shared_word(fed_word(pipeline, part, lane_row(first_block + block) + 8 * i)));
      }
      if (FEEDS && !COLUMN_SCALES) {
        const float shared = float_of(load_shared_word(fed_word(pipeline, part, TILE_M)));
        UNROLL_FOR(i, 2) of_row[i] *= shared;
      }
      wgmma_wait<0>();
      fence_registers(partial);
      constexpr bool reads_columns = FEEDS && COLUMN_SCALES;
      const bool is_last = turn == PARTS * blocks - 1;
      if (is_last && !reads_columns) release(pipeline.empty());
      UNROLL_FOR(j, TILE_N / 8) {
        u32 of_column[2] = {bits_of(1), bits_of(1)};
        if (reads_columns) {
          load_shared_pair(of_column,
                           fed_word(pipeline, part, TILE_M + 8 * j + threadIdx.x % 4 * 2));
        }
        UNROLL_FOR(e, 4) {
          sums[block][j][e] += partial[j][e] * float_of(of_column[e % 2]) * of_row[e / 2];
        }
      }
      fence_registers(sums[block]);
      if (is_last && reads_columns) release(pipeline.empty());
    }
  }
}

// Scales that hold for whole sums. A warp loads its own before its products, and so never waits.
class FinalScales {
 public:
  FUNCTION FinalScales(const Shape* s, const FactorScales& factors, const Tile& tile,
                       int first_block)
      : factors_(factors) {
    if (FEEDS) return;
    UNROLL_FOR(i, 2 * blocks) {
      const index_t row = tile.row + lane_row(first_block + i / 2) + i % 2 * 8;
      rows_[i] = block_bits(&factors.a_scale, index_min(row, s->rows - 1), 0);
    }
    UNROLL_FOR(i, columns) {
      const index_t column = tile.column + (COLUMN_SCALES ? 32 * i + threadIdx.x % 32 : 0);
      columns_[i] = block_bits(&factors.b_scale, 0, index_min(column, s->columns - 1));
    }
  }

  FUNCTION void apply(TileSums& sums) const {
    if (FEEDS) return;
    UNROLL_FOR(i, TILE_N / 4) {
      const int column = i / 2 * 8 + i % 2;
      const float of_column = value_of_bits(
          &factors_.b_scale,
          COLUMN_SCALES ? word_of_lane(columns_[column / 32], column % 32 + threadIdx.x % 4 * 2)
                        : columns_[0]);
      UNROLL_FOR(row, 2 * blocks) {
        sums[row / 2][i / 2][row % 2 * 2 + i % 2] *=
            value_of_bits(&factors_.a_scale, rows_[row]) * of_column;
      }
    }
  }

 private:
  static constexpr int columns = COLUMN_SCALES ? (TILE_N + 31) / 32 : 1;
  const FactorScales& factors_;
  u32 rows_[2 * blocks], columns_[columns];
};

TILE_KERNEL gemm_fp8(CONTRACTION_PARAMETERS, FACTOR_MAP_PARAMETERS, MAP_PARAMETER y_map,
                     SCALE_PARAMETERS) {
  extern __shared__ __align__(1024) u8 memory[];
  const TileStore output(y_map, shared_address(memory));
  Pipeline pipeline = start_pipeline(shared_address(memory) + output.bytes, FACTOR_MAPS);
  DECLARE_CONTRACTION;
  DECLARE_FACTOR_SCALES(factors);

  const auto fetch = [&](const Tile& tile) {
    fetch_tile(s, tile, {a_map, a_edge_map}, {b_map, b_edge_map}, pipeline);
  };
  // A word for each row, and then for each column, or one for all columns.
  const auto feed = [&](const Tile& tile) {
#if FEEDS
    FedLine lines[FEED_LINES / 64][1];
    UNROLL_FOR(i, FEED_LINES / 64) {
      const index_t line = 64 * i + threadIdx.x % 64;
      const index_t column = tile.column + (COLUMN_SCALES ? line - TILE_M : 0);
      lines[i][0] = i < TILE_M / 64
                        ? FedLine::of_row(factors.a_scale, index_min(tile.row + line, s->rows - 1))
                        : FedLine::of_column(factors.b_scale, index_min(column, s->columns - 1));
    }
    lines[FEED_LINES / 64 - 1][0].is_needed = COLUMN_SCALES || threadIdx.x % 64 == 0;
    const Slices slices(s, tile);
    feed_scales<slice_depth>(s, slices.first, slices.end, lines, pipeline,
                             [](const float* scale) { return bits_of(*scale); });
#endif
  };
  const auto multiply = [&](const Tile& tile) {
    const int first_block = consumer_index() * blocks;
    const VectorBias<blocks> bias(s, epilogue, 0, tile.row + 64 * first_block, tile.column);
    const FinalScales final_scales(s, factors, tile, first_block);
    TileSums sums = {};
    if (MOVES_SUMS) multiply_in_parts(sums, Slices(s, tile), first_block, pipeline);
    if (!MOVES_SUMS) multiply_slices(sums, Slices(s, tile), first_block, pipeline);
    final_scales.apply(sums);
    output.store(s, tile, epilogue, bias, sums, first_block, [&](index_t) { return s->rows; });
  };
  take_roles(
      pipeline, [&] { for_each_tile(s, fetch); }, [&] { for_each_tile(s, feed); },
      [&] {
        for_each_tile(s, multiply);
        output.finish();
      });
}
