// An implicit GEMM for CPUs, in OpenCL C only. A work-group is one item, and so one thread. It
// packs slices of both operands into cache-sized panels, and multiplies them in SIMD registers.
// gemm_cpu_panels.cl lists what the host defines.

#include "backends/common/products/kernels/gemm_cpu_panels.cl"

FUNCTION void multiply_block(__local const sum_t* left, __local const VECTOR* right, int depth,
                             __local VECTOR* sums) {
  VECTOR block[BLOCK_M][2] = {{0}};
  NEVER_UNROLL for (int k = 0; k < depth; ++k) {
    ALWAYS_UNROLL for (int i = 0; i < BLOCK_M; ++i) {
      block[i][0] += left[i * TILE_K + k] * right[2 * k];
      block[i][1] += left[i * TILE_K + k] * right[2 * k + 1];
    }
  }
  ALWAYS_UNROLL for (int i = 0; i < BLOCK_M; ++i) {
    sums[i * (TILE_N / LANES)] += block[i][0];
    sums[i * (TILE_N / LANES) + 1] += block[i][1];
  }
}

// As many tiles as the largest size makes, but of like sizes: PoCL deals them to threads by count.
FUNCTION int even_size(index_t extent, const int largest, const int block) {
  return ceil_div(extent, ceil_div(extent, largest) * block) * block;
}

KERNEL(1) tiled_cpu(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  __local VECTOR a_panel[TILE_M * TILE_K / LANES];
  __local VECTOR b_panel[TILE_N * TILE_K / LANES];
  __local VECTOR sums[TILE_M * TILE_N / LANES];

  const int height = even_size(s->rows, TILE_M, BLOCK_M);
  const int width = even_size(s->columns, TILE_N, BLOCK_N);
  const Tile tile = tile_at(s, group_id(), height, width);
  const int rows = index_min(height, s->rows - tile.row);
  const int columns = index_min(width, s->columns - tile.column);
  for (int i = 0; i < height * (TILE_N / LANES); ++i) sums[i] = 0;

  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  VECTOR zero_points[TILE_N / LANES];
  for (int j = 0; INTEGER && j < width; ++j) {
    ((sum_t*)zero_points)[j] = b_zero_point(s, group, tile.column + index_min(j, columns - 1));
  }
  const Factor left = {.is_a = true, .a = a + group_offset(s, &s->a, tile.group)};
  const Factor right = {.b = b + group_offset(s, &s->b, tile.group), .b_zero_points = zero_points};
  Spans row_spans, column_spans, depth_spans;
  find_spans(s, &row_spans, ROWS_OF_A, tile.row, rows);
  find_spans(s, &column_spans, COLUMNS_OF_B, tile.column, columns);

  for (index_t first = tile.depth_begin; first < tile.depth_end; first += TILE_K) {
    const int depth = index_min(TILE_K, tile.depth_end - first);
    find_spans(s, &depth_spans, DEPTHS_OF_A, first, depth);
    pack(s, left, &row_spans, &depth_spans, a_panel);
    find_spans(s, &depth_spans, DEPTHS_OF_B, first, depth);
    pack(s, right, &column_spans, &depth_spans, b_panel);
    for (int j = 0; j < columns; j += BLOCK_N) {
      for (int i = 0; i < rows; i += BLOCK_M) {
        multiply_block((__local sum_t*)a_panel + i * TILE_K, b_panel + j / LANES * TILE_K, depth,
                       sums + (i * TILE_N + j) / LANES);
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
