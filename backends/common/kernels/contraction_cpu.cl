// An implicit GEMM for CPUs, in OpenCL C only. A work-group is one item, and so one thread. It
// packs slices of both operands into cache-sized panels, and multiplies them in SIMD registers.
//
//   TILE_M, TILE_N, TILE_K
//   VECTOR  the SIMD type of sum_t, and LANES its length

#define BLOCK_M 6  // 6 x 2 vectors of sums, and three of operands, fit 16 registers.
#define BLOCK_N (2 * LANES)

// LANES adjacent elements, at any alignment, as a VECTOR.
#define LOAD_LANES(type, from) PASTE(load_, type)(from)
#define load_stored(from) PASTE(vload, LANES)(0, from)
#define load_f64(from) load_stored(from)
#define load_f32(from) load_stored(from)
#define load_f16(from) PASTE(vload_half, LANES)(0, (__global const half*)(from))
#define load_bf16(from) PASTE(as_float, LANES)(PASTE(convert_uint, LANES)(load_stored(from)) << 16)
#define load_i8(from) PASTE(convert_int, LANES)(load_stored(from))
#define load_u8(from) load_i8(from)

// Packs `depth` terms of `count` rows of `a`, each TILE_K after the one before. Past the last row
// it repeats that one, whose sums are then never stored.
FUNCTION void pack_rows(const Shape* s, __global const A_TYPE* a, index_t first_row, int count,
                        index_t first, int depth, __local sum_t* panel) {
  // Adjacent channels of one tap are a run, which is all inside or all padding, and copied in SIMD.
  const bool has_runs = s->a.channel == 1 && s->a.block_shift == 0 &&
                        (WINDOW_AXES == 0 || s->inner_channels.value > 1);
  Part parts[TILE_K];
  int lengths[TILE_K];
  for (int k = 0; k < depth; k += lengths[k]) {
    parts[k] = a_depth_part(s, first + k);
    lengths[k] =
        has_runs ? least(depth - k, s->channels - depth_coordinates(s, first + k).index) : 1;
  }
  for (int i = 0; i < count; ++i, panel += TILE_K) {
    const Part row = a_row_part(s, least(first_row + i, s->rows - 1));
    for (int k = 0; k < depth && !has_runs; ++k) {
      panel[k] = is_inside(s, row, parts[k]) ? A_VALUE(a[row.offset + parts[k].offset]) : 0;
    }
    for (int k = 0; k < depth && has_runs; k += lengths[k]) {
      const bool inside = is_inside(s, row, parts[k]);
      __global const A_TYPE* const run = a + (row.offset + parts[k].offset);
      int done = 0;
      for (; done + LANES <= lengths[k]; done += LANES) {
        const VECTOR values = inside ? LOAD_LANES(A_TYPE, run + done) - (sum_t)s->a_zero_point : 0;
        PASTE(vstore, LANES)(values, 0, panel + k + done);
      }
      for (; done < lengths[k]; ++done) panel[k + done] = inside ? A_VALUE(run[done]) : 0;
    }
  }
}

// Packs BLOCK_N columns of `b`, one depth after another, as the inner loop reads them.
FUNCTION void pack_columns(const Shape* s, __global const B_TYPE* b, const Epilogue group,
                           index_t first_column, const index_t* offsets, int depth,
                           __local VECTOR* panel) {
  if (!INTEGER && s->b.outer == 1 && first_column + BLOCK_N <= s->columns) {
    for (int k = 0; k < depth; ++k) {
      panel[2 * k] = LOAD_LANES(B_TYPE, b + first_column + offsets[k]);
      panel[2 * k + 1] = LOAD_LANES(B_TYPE, b + first_column + offsets[k] + LANES);
    }
    return;
  }
  for (int j = 0; j < BLOCK_N; ++j) {
    const index_t column = least(first_column + j, s->columns - 1);
    const sum_t zero_point = b_zero_point(s, group, column);
    for (int k = 0; k < depth; ++k) {
      ((__local sum_t*)panel)[k * BLOCK_N + j] =
          B_VALUE(b[column * s->b.outer + offsets[k]], zero_point);
    }
  }
}

FUNCTION void multiply_block(__local const sum_t* left, __local const VECTOR* right, int depth,
                             __local VECTOR* sums) {
  VECTOR block[BLOCK_M][2] = {{0}};
  _Pragma("unroll 2") for (int k = 0; k < depth; ++k) {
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
  __local VECTOR b_panel[2 * TILE_K];
  __local VECTOR sums[TILE_M * TILE_N / LANES];

  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  __global const A_TYPE* const a_group = a + group_offset(s, &s->a, tile.group);
  __global const B_TYPE* const b_group = b + group_offset(s, &s->b, tile.group);
  const int rows = least(TILE_M, s->rows - tile.row);
  const int columns = least(TILE_N, s->columns - tile.column);
  const int block_rows = steps_to_cover(rows, BLOCK_M) * BLOCK_M;
  for (int i = 0; i < block_rows * (TILE_N / LANES); ++i) sums[i] = 0;

  for (index_t first = tile.depth_begin; first < tile.depth_end; first += TILE_K) {
    const int depth = least(TILE_K, tile.depth_end - first);
    pack_rows(s, a_group, tile.row, block_rows, first, depth, a_panel);
    index_t b_offsets[TILE_K];
    for (int k = 0; k < depth; ++k)
      b_offsets[k] = b_depth_offset(s, depth_coordinates(s, first + k));
    for (int j = 0; j < columns; j += BLOCK_N) {
      pack_columns(s, b_group, group, tile.column + j, b_offsets, depth, b_panel);
      for (int i = 0; i < block_rows; i += BLOCK_M) {
        multiply_block(a_panel + i * TILE_K, b_panel, depth, sums + (i * TILE_N + j) / LANES);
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
