// An implicit GEMM on mma.sync, for sm_80 and later. It takes any strides, window and zero points.
// mma_tile.cl lists what the host defines.

#include "backends/common/products/kernels/mma_tile.cl"

// A warp's factors for one of a slice's four steps.
typedef struct {
  factor_t rows[STRIPS][4], columns[FRAGMENTS / 2][4];
} Factors;

FUNCTION void read_factors(Factors* factors, u32 stage, int step) {
  const Operand left = OPERAND_A, right = OPERAND_B;
  UNROLL for (int j = 0; j < FRAGMENTS / 2; ++j)
      read_fragment(right, factors->columns[j], stage + A_BYTES, warp_column() + 16 * j, step);
  UNROLL for (int i = 0; i < STRIPS; ++i)
      read_fragment(left, factors->rows[i], stage, warp_row() + 16 * i, step);
}

// Tensor cores multiply the stored integers. Over n terms,
//   sum (a - za)(b - zb) = sum ab - zb sum a - za sum b + n za zb,
// and a product with all ones gives each of the other sums in the layout of the first.
typedef struct {
  sum_t of_a[STRIPS][4], of_b[FRAGMENTS][4];
} ZeroPointSums;

FUNCTION void add_factors(ZeroPointSums* sums, factor_t (*a)[4], factor_t (*b)[4]) {
  const factor_t one = 0x01010101, ones[4] = {one, one, one, one};
  UNROLL for (int i = 0; i < STRIPS; ++i) mma(sums->of_a[i], a[i], ones);
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) { mma(sums->of_b[j], ones, b[j / 2] + j % 2 * 2); }
}

FUNCTION void subtract_zero_points(const Shape* s, const Epilogue group,
                                   const ZeroPointSums* factors, sum_t (*sums)[FRAGMENTS][4],
                                   index_t first_column, u32 terms) {
  const u32 za = s->a_zero_point;
  UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
    UNROLL for (int e = 0; e < 4; ++e) {
      const index_t column = first_column + 8 * j + local_id() % 4 * 2 + e % 2;
      const u32 zb = b_zero_point(s, group, index_min(column, s->columns - 1));
      UNROLL for (int i = 0; i < STRIPS; ++i) {
        sums[i][j][e] = (u32)sums[i][j][e] - zb * (u32)factors->of_a[i][e] -
                        za * (u32)factors->of_b[j][e] + terms * za * zb;
      }
    }
  }
}

// ptxas 13.0 can leave out the wait for an f64 product that is still running when the loop turns,
// and the next one then adds to a stale sum. Where a warp has so few sums that this may be, each
// passes through an instruction that changes nothing, and that it does make wait.
FUNCTION void wait_for_f64_sums(const Shape* s, sum_t (*sums)[FRAGMENTS][4]) {
#if MMA_F64 && STRIPS * FRAGMENTS <= 4
  const u64 zero = (u32)s->a_zero_point;
  UNROLL_FOR(i, STRIPS * FRAGMENTS) {
    asm volatile("xor.b64 %0, %0, %1;" : "+d"(sums[i / FRAGMENTS][i % FRAGMENTS][0]) : "l"(zero));
  }
#endif
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) mma_tiles(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  DECLARE_SHARED_MEMORY(memory);
  const Tile tile = tile_at(s, group_id(), TILE_M, TILE_N);
  const index_t slices = ceil_div(tile.depth_end - tile.depth_begin, SLICE_DEPTH);
  u32 stage = shared_address(memory);
  Loader loader;
  start_loader(s, &loader, tile, a, b, stage);

  sum_t sums[STRIPS][FRAGMENTS][4] = {{{0}}};
  ZeroPointSums factor_sums = {{{0}}};
  // Each step reads the factors of the next, so that no product waits for them, even after the
  // barrier. The fetches go between the steps too, into the stage that the last slice left.
  Factors factors[2];
  read_factors(&factors[0], stage, 0);
  _Pragma("unroll 1") for (index_t slice = 0; slice < slices; ++slice) {
    UNROLL for (int step = 0; step < 4; ++step) {
      if (step == 3) {
        wait_for_copies(STAGES - 2);
        sync_group();  // The next slice has landed, and all warps have read this one.
        stage = next_stage(loader.ring, stage);
      }
      read_factors(&factors[(step + 1) % 2], stage, (step + 1) % 4);
      if (step == 0) fetch_b(s, &loader);
      if (step == 1) fetch_a(s, &loader);
      Factors* const now = &factors[step % 2];
      UNROLL for (int i = 0; i < STRIPS; ++i) {
        UNROLL for (int j = 0; j < FRAGMENTS; ++j) {
          mma(sums[i][j], now->rows[i], now->columns[j / 2] + j % 2 * 2);
        }
      }
      if (ZERO_POINTS) add_factors(&factor_sums, now->rows, now->columns);
    }
    wait_for_f64_sums(s, sums);
  }
  wait_for_copies(0);

  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  const index_t column = tile.column + warp_column();
  if (ZERO_POINTS) subtract_zero_points(s, group, &factor_sums, sums, column, slices * SLICE_DEPTH);
  UNROLL for (int i = 0; i < STRIPS; ++i) {
    store_fragments(s, group, sums[i], tile.row + warp_row() + 16 * i, s->rows, column);
  }
}
