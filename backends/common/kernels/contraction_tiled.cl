// A register-tiled implicit GEMM for GPUs. A work-group of 16 x 16 items computes TILE_M x TILE_N
// of y, and fetches the next slice of depth while it multiplies the current one.

#define SIDE_ITEMS 16
#define TILE_K SIDE_ITEMS  // So an item fetches at one depth, whichever way an operand lies.
#define ITEM_M (TILE_M / SIDE_ITEMS)
#define ITEM_N (TILE_N / SIDE_ITEMS)
#define SKEW 4  // Spreads the stores of a column over the banks, and keeps rows aligned.

typedef struct __attribute__((aligned(16))) {
  sum_t lane[4];
} Quad;

// An item's rows or columns come in fours, so that one 16-byte read of shared memory brings them.
FUNCTION int spot(int item, int index) { return (index / 4 * SIDE_ITEMS + item) * 4 + index % 4; }

KERNEL(256) tiled(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  SHARED Quad a_slice[TILE_K][(TILE_M + SKEW) / 4];
  SHARED Quad b_slice[TILE_K][(TILE_N + SKEW) / 4];
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  const int fast = local_id() % SIDE_ITEMS, slow = local_id() / SIDE_ITEMS;

  // What this item fetches. Past the edge it repeats the last row or column, which is never stored.
  const int a_depth = s->a_along_depth ? fast : slow, a_first = s->a_along_depth ? slow : fast;
  const int b_depth = s->b_along_depth ? fast : slow, b_first = s->b_along_depth ? slow : fast;
  GLOBAL const A_TYPE* const a_group = a + group_offset(s, &s->a, tile.group);
  GLOBAL const B_TYPE* const b_group = b + group_offset(s, &s->b, tile.group);
  Part a_rows[ITEM_M];
  index_t b_columns[ITEM_N];
  sum_t b_zeros[ITEM_N];
  UNROLL for (int i = 0; i < ITEM_M; ++i) {
    a_rows[i] = a_row_part(s, least(tile.row + a_first + i * SIDE_ITEMS, s->rows - 1));
  }
  UNROLL for (int j = 0; j < ITEM_N; ++j) {
    const index_t column = least(tile.column + b_first + j * SIDE_ITEMS, s->columns - 1);
    b_columns[j] = column * s->b.outer;
    b_zeros[j] = b_zero_point(s, group, column);
  }

  const int item_row = s->y_along_columns ? slow : fast;
  const int item_column = s->y_along_columns ? fast : slow;
  sum_t sums[ITEM_M][ITEM_N] = {{0}};
  // The first pass only fetches, and the last only multiplies.
  for (index_t next = tile.depth_begin; next < tile.depth_end + TILE_K; next += TILE_K) {
    sum_t a_next[ITEM_M], b_next[ITEM_N];
    const Part a_part = a_depth_part(s, next + a_depth);
    UNROLL for (int i = 0; i < ITEM_M; ++i) {
      const bool real_term = next + a_depth < tile.depth_end && is_inside(s, a_rows[i], a_part);
      a_next[i] = real_term ? A_VALUE(a_group[a_rows[i].offset + a_part.offset]) : 0;
    }
    const index_t b_part = b_depth_offset(s, depth_coordinates(s, next + b_depth));
    UNROLL for (int j = 0; j < ITEM_N; ++j) {
      const bool real_term = next + b_depth < tile.depth_end;
      b_next[j] = real_term ? B_VALUE(b_group[b_columns[j] + b_part], b_zeros[j]) : 0;
    }

    if (next > tile.depth_begin) {
      UNROLL for (int k = 0; k < TILE_K; ++k) {
        Quad left[ITEM_M / 4], right[ITEM_N / 4];
        UNROLL for (int i = 0; i < ITEM_M / 4; ++i) left[i] = a_slice[k][i * SIDE_ITEMS + item_row];
        UNROLL for (int j = 0; j < ITEM_N / 4; ++j) {
          right[j] = b_slice[k][j * SIDE_ITEMS + item_column];
        }
        UNROLL for (int i = 0; i < ITEM_M; ++i) {
          UNROLL for (int j = 0; j < ITEM_N; ++j) {
            sums[i][j] += left[i / 4].lane[i % 4] * right[j / 4].lane[j % 4];
          }
        }
      }
    }

    sync_group();
    UNROLL for (int i = 0; i < ITEM_M; ++i) {
      ((SHARED_POINTER sum_t*)a_slice[a_depth])[a_first + i * SIDE_ITEMS] = a_next[i];
    }
    UNROLL for (int j = 0; j < ITEM_N; ++j) {
      ((SHARED_POINTER sum_t*)b_slice[b_depth])[b_first + j * SIDE_ITEMS] = b_next[j];
    }
    sync_group();
  }

  UNROLL for (int i = 0; i < ITEM_M; ++i) {
    const index_t row = tile.row + spot(item_row, i);
    if (row >= s->rows) continue;
    const Epilogue line = at_row(s, group, row);
    UNROLL for (int j = 0; j < ITEM_N; ++j) {
      const index_t column = tile.column + spot(item_column, j);
      if (column < s->columns) store(s, line, column, sums[i][j]);
    }
  }
}
