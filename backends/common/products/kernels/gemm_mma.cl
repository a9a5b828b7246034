// An implicit GEMM on mma.sync, for sm_80 and later. It takes any strides, window and zero points.
//
//   TILE_M, TILE_N    the rows and columns of a work-group
//   STAGES            slices of both operands that shared memory holds
//   RESIDENTS         work-groups that must fit on a compute unit
//   A_FETCH, B_FETCH  see tile_loader.cl

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/common/products/kernels/tile_loader.cl"

#define WARPS_ACROSS (TILE_N / 8 / FRAGMENTS)
#define STRIPS (TILE_M / (GROUP_SIZE / 32 / WARPS_ACROSS) / 16)  // Of 16 rows, per warp.
#define A_BYTES (TILE_M * 128)
#define STAGE_BYTES (A_BYTES + TILE_N * 128)

// Tensor cores multiply the stored integers. Over n terms,
//   sum (a - za)(b - zb) = sum ab - zb sum a - za sum b + n za zb,
// and a product with all ones gives each of the other sums in the layout of the first.
typedef struct {
  sum_t of_a[STRIPS][4], of_b[FRAGMENTS][4];
} ZeroPointSums;

FUNCTION void add_factors(ZeroPointSums* sums, u32 (*a)[4], u32 (*b)[4]) {
  const u32 one = 0x01010101, ones[4] = {one, one, one, one};
  UNROLL for (int i = 0; i < STRIPS; ++i) mma(sums->of_a[i], a[i], one, one);
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
    mma(sums->of_b[j], ones, b[j / 2][j % 2], b[j / 2][j % 2 + 2]);
  }
}

FUNCTION void subtract_zero_points(const Shape* s, const Epilogue group,
                                   const ZeroPointSums* factors, sum_t (*sums)[FRAGMENTS][4],
                                   index_t first_column, u32 terms) {
  const u32 za = s->a_zero_point;
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
    UNROLL for (int e = 0; e < 4; ++e) {
      const index_t column = first_column + 8 * j + local_id() % 4 * 2 + e % 2;
      const u32 zb = b_zero_point(s, group, least(column, s->columns - 1));
      UNROLL for (int i = 0; i < STRIPS; ++i) {
        sums[i][j][e] = (u32)sums[i][j][e] - zb * (u32)factors->of_a[i][e] -
                        za * (u32)factors->of_b[j][e] + terms * za * zb;
      }
    }
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) mma_tiles(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
#ifdef __OPENCL_VERSION__
  SHARED u8 stages[STAGES * STAGE_BYTES] __attribute__((aligned(128)));
#else
  extern __shared__ __align__(128) u8 stages[];
#endif
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const Factor left = {true, TILE_M, A_FETCH, a + group_offset(s, &s->a, tile.group)};
  const Factor right = {false, TILE_N, B_FETCH,
                        (GLOBAL const A_TYPE*)b + group_offset(s, &s->b, tile.group)};
  Part a_rows[TILE_M * 8 / GROUP_SIZE], b_rows[TILE_N * 8 / GROUP_SIZE];
  locate_rows(s, left, a_rows, tile.row);
  locate_rows(s, right, b_rows, tile.column);
  const u32 warp = (u32)local_id() / 32;
  const int warp_row = warp / WARPS_ACROSS * STRIPS * 16;
  const int warp_column = warp % WARPS_ACROSS * FRAGMENTS * 8;
  const index_t slices = steps_to_cover(tile.depth_end - tile.depth_begin, SLICE_DEPTH);

  sum_t sums[STRIPS][FRAGMENTS][4] = {{{0}}};
  ZeroPointSums factor_sums = {{{0}}};
  // Fetches run STAGES - 1 slices ahead of the products.
  for (index_t slice = 1 - STAGES; slice < slices; ++slice) {
    if (slice >= 0) {
      wait_for_copies(STAGES - 2);
      sync_group();  // This slice has landed, and all warps are done with the one before.
    }
    const index_t ahead = slice + STAGES - 1;
    if (ahead < slices) {
      const u32 stage = shared_address(stages) + (u32)ahead % STAGES * STAGE_BYTES;
      const index_t first = tile.depth_begin + ahead * SLICE_DEPTH;
      fetch_slice(s, right, b_rows, stage + A_BYTES, first, tile.depth_end);
      fetch_slice(s, left, a_rows, stage, first, tile.depth_end);
    }
    commit_copies();
    if (slice < 0) continue;

    const u32 stage = shared_address(stages) + (u32)slice % STAGES * STAGE_BYTES;
    UNROLL for (int step = 0; step < 4; ++step) {
      u32 rows[STRIPS][4], columns[FRAGMENTS / 2][4];
      UNROLL for (int i = 0; i < STRIPS; ++i) {
        read_fragment(left, rows[i], stage, warp_row + 16 * i, step);
      }
      UNROLL for (int j = 0; j < FRAGMENTS / 2; ++j) {
        read_fragment(right, columns[j], stage + A_BYTES, warp_column + 16 * j, step);
      }
      UNROLL for (int i = 0; i < STRIPS; ++i) {
        UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
          mma(sums[i][j], rows[i], columns[j / 2][j % 2], columns[j / 2][j % 2 + 2]);
        }
      }
      if (ZERO_POINTS) add_factors(&factor_sums, rows, columns);
    }
  }

  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  const index_t column = tile.column + warp_column;
  if (ZERO_POINTS) subtract_zero_points(s, group, &factor_sums, sums, column, slices * SLICE_DEPTH);
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    store_fragments(s, group, sums[i], tile.row + warp_row + 16 * i, s->rows, column);
  }
}
