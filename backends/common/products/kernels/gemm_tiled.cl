// A register-tiled implicit GEMM for GPUs. A work-group fetches the next slice into registers while
// it multiplies the current one.
//
//   TILE_M, TILE_N, TILE_K        the rows and columns of a work-group, and the depth of a slice
//   ITEM_M, ITEM_N                the sums of one work-item; multiples of 4
//   RESIDENTS                     work-groups that must fit on a compute unit
//   A_ALONG_DEPTH, B_ALONG_DEPTH  which way an operand lies; need not be constants if its run is 1
//   A_RUN, B_RUN                  elements that one load brings, that way

#include "backends/common/products/kernels/epilogue.cl"
#include "backends/common/products/kernels/padding_masks.cl"

#define ITEMS_DOWN (TILE_M / ITEM_M)
#define ITEMS_ACROSS (TILE_N / ITEM_N)
#define A_LOADS (TILE_M * TILE_K / A_RUN / GROUP_SIZE)
#define B_LOADS (TILE_N * TILE_K / B_RUN / GROUP_SIZE)
#define TALL_ITEMS (ITEMS_DOWN < 8 ? 8 : ITEMS_DOWN)  // No division by zero in dead code.
#define SKEW 4  // Spreads the stores of a column over the banks, and keeps rows aligned.
#define A_PITCH (TILE_M + SKEW)
#define B_PITCH (TILE_N + SKEW)

DECLARE_VECTOR(Quad, sum_t, 4)
DECLARE_VECTOR(RunA, A_TYPE, A_RUN)
DECLARE_VECTOR(RunB, B_TYPE, B_RUN)

// What a work-item fetches of an operand's slice: runs at one depth, so that it decodes one depth
// for each slice, at rows `first`, `first + step` and so on.
typedef struct {
  int depth, first, step;
} LoadSlot;

FUNCTION LoadSlot load_slot(const bool along_depth, const u32 run) {
  const u32 item = local_id(), per_row = TILE_K / run, per_depth = GROUP_SIZE / TILE_K;
  LoadSlot slot;
  slot.depth = along_depth ? item % per_row * run : item / per_depth;
  slot.first = along_depth ? item / per_row : item % per_depth * run;
  slot.step = along_depth ? GROUP_SIZE / per_row : per_depth * run;
  return slot;
}

// Puts `run` values in a slice of `pitch` elements for each depth.
FUNCTION void store_to_slice(SHARED_POINTER sum_t* to, const int pitch, const bool along_depth,
                             const int run, const Quad values) {
  if (run == 4 && !along_depth) {
    *(SHARED_POINTER Quad*)to = values;
  } else {
    UNROLL for (int e = 0; e < run; ++e) to[e * pitch] = values.lane[e];
  }
}

// A warp covers 8 x 4 items, with the 8 along y's contiguous axis. Pairs of lanes share each read
// of shared memory, which halves its cost on NVIDIA's GPUs.
FUNCTION int item_of_eight(const u32 items) {
  const u32 item = local_id();
  return item / 2 % 8 + item / 32 % (items / 8) * 8;
}
FUNCTION int item_of_four(const u32 other_items) {
  const u32 item = local_id();
  return item % 2 + item / 16 % 2 * 2 + item / 32 / (other_items / 8) * 4;
}

// An item's rows or columns come in fours, so that one 16-byte read of shared memory brings them.
FUNCTION int tile_offset(int item, int items, int index) {
  return (index / 4 * items + item) * 4 + index % 4;
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) tiled(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  SHARED sum_t a_slices[2][TILE_K][A_PITCH] __attribute__((aligned(16)));
  SHARED sum_t b_slices[2][TILE_K][B_PITCH] __attribute__((aligned(16)));
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  GLOBAL const A_TYPE* const a_group = a + group_offset(s, &s->a, tile.group);
  GLOBAL const B_TYPE* const b_group = b + group_offset(s, &s->b, tile.group);

  // Past the edge an item fetches the last rows or columns again; their sums are never stored.
  const LoadSlot a_slot = load_slot(A_ALONG_DEPTH, A_RUN), b_slot = load_slot(B_ALONG_DEPTH, B_RUN);
  Part a_rows[A_LOADS];
  u32 row_bits[A_LOADS];
  index_t b_columns[B_LOADS];
  UNROLL for (int i = 0; i < A_LOADS; ++i) {
    const index_t row = tile.row + a_slot.first + i * a_slot.step;
    a_rows[i] = a_row_part(s, index_min(row, s->rows - (A_ALONG_DEPTH ? 1 : A_RUN)));
    row_bits[i] = padding_bits(s, a_rows[i], true) | PAST_THE_END;
  }
  sum_t b_zeros[B_LOADS];  // Integers have runs of 1.
  UNROLL for (int j = 0; j < B_LOADS; ++j) {
    const index_t column = index_min(tile.column + b_slot.first + j * b_slot.step,
                                     s->columns - (B_ALONG_DEPTH ? 1 : B_RUN));
    b_columns[j] = column * s->b.outer;
    b_zeros[j] = b_zero_point(s, group, column);
  }

  const bool eight_across = Y_ALONG_COLUMNS || ITEMS_DOWN < 8;
  const int item_row = eight_across ? item_of_four(ITEMS_ACROSS) : item_of_eight(TALL_ITEMS);
  const int item_column = eight_across ? item_of_eight(ITEMS_ACROSS) : item_of_four(TALL_ITEMS);
  sum_t sums[ITEM_M][ITEM_N] = {{0}};
  // The first pass only fetches, and the last fetches nothing but zeros.
  int filled = 0;
  for (index_t next = tile.depth_begin; next < tile.depth_end + TILE_K; next += TILE_K) {
    RunA a_next[A_LOADS];
    const Part a_part = a_depth_part(s, next + a_slot.depth);
    const bool a_exists = next + a_slot.depth < tile.depth_end;
    const u32 depth_bits = padding_bits(s, a_part, false) | (a_exists ? 0 : PAST_THE_END);
    UNROLL for (int i = 0; i < A_LOADS; ++i) {
      UNROLL for (int e = 0; e < A_RUN; ++e) a_next[i].lane[e] = INTEGER ? s->a_zero_point : 0;
      if ((row_bits[i] & depth_bits) == 0 &&
          (PADDING != any_padding || is_inside(s, a_rows[i], a_part))) {
        a_next[i] = LOAD_VECTOR(RunA, a_group + (a_rows[i].offset + a_part.offset));
      }
    }
    RunB b_next[B_LOADS];
    const index_t b_part = b_depth_offset(s, depth_coordinates(s, next + b_slot.depth));
    UNROLL for (int j = 0; j < B_LOADS; ++j) {
      UNROLL for (int e = 0; e < B_RUN; ++e) b_next[j].lane[e] = 0;
      if (next + b_slot.depth < tile.depth_end) {
        b_next[j] = LOAD_VECTOR(RunB, b_group + (b_columns[j] + b_part));
      }
    }

    if (next > tile.depth_begin) {
      UNROLL for (int k = 0; k < TILE_K; ++k) {
        Quad left[ITEM_M / 4], right[ITEM_N / 4];
        UNROLL for (int i = 0; i < ITEM_M / 4; ++i) {
          left[i] = ((SHARED_POINTER Quad*)a_slices[filled][k])[i * ITEMS_DOWN + item_row];
        }
        UNROLL for (int j = 0; j < ITEM_N / 4; ++j) {
          right[j] = ((SHARED_POINTER Quad*)b_slices[filled][k])[j * ITEMS_ACROSS + item_column];
        }
        UNROLL for (int i = 0; i < ITEM_M; ++i) {
          UNROLL for (int j = 0; j < ITEM_N; ++j) {
            sums[i][j] += left[i / 4].lane[i % 4] * right[j / 4].lane[j % 4];
          }
        }
      }
    }

    filled ^= 1;
    Quad values;
    UNROLL for (int i = 0; i < A_LOADS; ++i) {
      UNROLL for (int e = 0; e < A_RUN; ++e) values.lane[e] = A_VALUE(a_next[i].lane[e]);
      store_to_slice(a_slices[filled][a_slot.depth] + a_slot.first + i * a_slot.step, A_PITCH,
                     A_ALONG_DEPTH, A_RUN, values);
    }
    UNROLL for (int j = 0; j < B_LOADS; ++j) {
      UNROLL for (int e = 0; e < B_RUN; ++e) values.lane[e] =
          B_VALUE(b_next[j].lane[e], b_zeros[j]);
      store_to_slice(b_slices[filled][b_slot.depth] + b_slot.first + j * b_slot.step, B_PITCH,
                     B_ALONG_DEPTH, B_RUN, values);
    }
    sync_group();
  }

  const bool runs_down = Y_RUN > 1 && !Y_ALONG_COLUMNS;
  UNROLL for (int i = 0; i < ITEM_M; i += runs_down ? Y_RUN : 1) {
    const index_t row = tile.row + tile_offset(item_row, ITEMS_DOWN, i);
    if (row >= s->rows) continue;
    const Epilogue line = at_row(s, group, row);
    UNROLL for (int j = 0; j < ITEM_N; j += runs_down ? 1 : Y_RUN) {
      const index_t column = tile.column + tile_offset(item_column, ITEMS_ACROSS, j);
      sum_t run[Y_RUN];
      UNROLL for (int e = 0; e < Y_RUN; ++e) run[e] = runs_down ? sums[i + e][j] : sums[i][j + e];
      if (column < s->columns) store_run(s, group, line, row, column, run);
    }
  }
}
