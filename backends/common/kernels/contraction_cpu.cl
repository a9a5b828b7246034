// An implicit GEMM for CPUs, in OpenCL C only. A work-group is one item, and so one thread. It
// packs slices of both operands into cache-sized panels, and multiplies them in SIMD registers.
//
//   TILE_M, TILE_N, TILE_K
//   VECTOR  the SIMD type of sum_t, and LANES its length

#define BLOCK_M 6  // 6 x 2 vectors of sums, and three of operands, fit 16 registers.
#define BLOCK_N (2 * LANES)

// A panel of `b` is BLOCK_N columns wide, so that the inner loop reads it in order.
FUNCTION int b_spot(int column, int k) {
  return (column / BLOCK_N * TILE_K + k) * BLOCK_N + column % BLOCK_N;
}

FUNCTION void multiply_block(__local const sum_t* left, __local const VECTOR* right, int depth,
                             __local VECTOR* sums) {
  VECTOR block[BLOCK_M][2] = {{0}};
  for (int k = 0; k < depth; ++k) {
    _Pragma("unroll") for (int i = 0; i < BLOCK_M; ++i) {
      block[i][0] += left[i * TILE_K + k] * right[2 * k];
      block[i][1] += left[i * TILE_K + k] * right[2 * k + 1];
    }
  }
  _Pragma("unroll") for (int i = 0; i < BLOCK_M; ++i) {
    sums[i * (TILE_N / LANES)] += block[i][0];
    sums[i * (TILE_N / LANES) + 1] += block[i][1];
  }
}

KERNEL(1) tiled_cpu(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  __local sum_t a_panel[TILE_M * TILE_K];
  __local VECTOR b_panels[TILE_N * TILE_K / LANES];
  __local VECTOR sums[TILE_M * TILE_N / LANES];
  __local sum_t* const b_elements = (__local sum_t*)b_panels;

  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  __global const A_TYPE* const a_group = a + group_offset(s, &s->a, tile.group);
  __global const B_TYPE* const b_group = b + group_offset(s, &s->b, tile.group);
  const int rows = least(TILE_M, s->rows - tile.row);
  const int columns = least(TILE_N, s->columns - tile.column);
  // Blocks are whole; past the edge they repeat the last row or column, which is never stored.
  const int block_rows = steps_to_cover(rows, BLOCK_M) * BLOCK_M;
  const int block_columns = steps_to_cover(columns, BLOCK_N) * BLOCK_N;
  for (int i = 0; i < block_rows * (TILE_N / LANES); ++i) sums[i] = 0;

  for (index_t first = tile.depth_begin; first < tile.depth_end; first += TILE_K) {
    const int depth = least(TILE_K, tile.depth_end - first);
    Part a_parts[TILE_K];
    index_t b_parts[TILE_K];
    for (int k = 0; k < depth; ++k) {
      a_parts[k] = a_depth_part(s, first + k);
      b_parts[k] = b_depth_offset(s, depth_coordinates(s, first + k));
    }
    for (int i = 0; i < block_rows; ++i) {
      const Part row = a_row_part(s, tile.row + min(i, rows - 1));
      for (int k = 0; k < depth; ++k) {
        a_panel[i * TILE_K + k] =
            is_inside(s, row, a_parts[k]) ? A_VALUE(a_group[row.offset + a_parts[k].offset]) : 0;
      }
    }
    for (int panel = 0; panel < block_columns; panel += BLOCK_N) {
      for (int k = 0; k < depth; ++k) {
        for (int j = 0; j < BLOCK_N; ++j) {
          const index_t column = tile.column + min(panel + j, columns - 1);
          b_elements[b_spot(panel, k) + j] =
              B_VALUE(b_group[column * s->b.outer + b_parts[k]], b_zero_point(s, group, column));
        }
      }
      for (int i = 0; i < block_rows; i += BLOCK_M) {
        multiply_block(a_panel + i * TILE_K, b_panels + b_spot(panel, 0) / LANES, depth,
                       sums + (i * TILE_N + panel) / LANES);
      }
    }
  }

  for (int i = 0; i < rows; ++i) {
    const Epilogue line = at_row(s, group, tile.row + i);
    for (int j = 0; j < columns; ++j) {
      store(s, line, tile.column + j, ((__local sum_t*)sums)[i * TILE_N + j]);
    }
  }
}
