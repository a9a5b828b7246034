// An implicit GEMM on mma.sync, for sm_80 and later. It takes any strides, window and zero points.
//
//   TILE_M, TILE_N, STAGES
//   A_FETCH, B_FETCH  each a Fetch
//   ZERO_POINTS       1 if either operand has one

constexpr int warp_columns = 32;
constexpr int warps_across = TILE_N / warp_columns;
constexpr int strips = TILE_M / (threads / 32 / warps_across) / 16;  // Of 16 rows, per warp.
constexpr int fragments = warp_columns / 8;

using LoaderA = Loader<OperandA, TILE_M, A_FETCH>;
using LoaderB = Loader<OperandB, TILE_N, B_FETCH>;

// Tensor cores multiply the stored integers. Over n terms,
//   sum (a - za)(b - zb) = sum ab - zb sum a - za sum b + n za zb,
// and a product with all ones gives each of the other sums in the layout of the first.
struct ZeroPointSums {
  sum_t of_a[strips][4] = {};
  sum_t of_b[fragments][4] = {};

  FUNCTION void add(const u32 (&a)[strips][4], const u32 (&b)[fragments / 2][4]) {
    constexpr u32 ones = 0x01010101;
    UNROLL for (int i = 0; i < strips; ++i) mma(of_a[i], a[i], ones, ones);
    UNROLL for (int j = 0; j < fragments; ++j) {
      mma(of_b[j], {ones, ones, ones, ones}, b[j / 2][j % 2], b[j / 2][j % 2 + 2]);
    }
  }

  FUNCTION void correct(sum_t (&sums)[strips][fragments][4], const Shape* s, const Epilogue group,
                        index_t first_column, u32 terms) const {
    const u32 za = s->a_zero_point;
    UNROLL for (int j = 0; j < fragments; ++j) {
      UNROLL for (int e = 0; e < 4; ++e) {
        const index_t column = first_column + 8 * j + threadIdx.x % 4 * 2 + e % 2;
        const u32 zb = b_zero_point(s, group, least(column, s->columns - 1));
        UNROLL for (int i = 0; i < strips; ++i) {
          sums[i][j][e] =
              (u32)sums[i][j][e] - zb * (u32)of_a[i][e] - za * (u32)of_b[j][e] + terms * za * zb;
        }
      }
    }
  }
};

KERNEL(threads, RESIDENTS) mma_tiles(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  extern __shared__ __align__(128) u8 stages[];
  const Tile tile = tile_at(s, blockIdx.x, TILE_M, TILE_N);
  const LoaderA a_loader(s, a + group_offset(s, &s->a, tile.group), tile.row);
  const LoaderB b_loader(s, b + group_offset(s, &s->b, tile.group), tile.column);
  const int warp_row = threadIdx.x / 32 / warps_across * strips * 16;
  const int warp_column = threadIdx.x / 32 % warps_across * warp_columns;
  const index_t slices = steps_to_cover(tile.depth_end - tile.depth_begin, slice_depth);
  const auto stage_of = [&](index_t slice) {
    return shared_address(stages) + (u32)slice % STAGES * (LoaderA::bytes + LoaderB::bytes);
  };

  sum_t sums[strips][fragments][4] = {};
  ZeroPointSums zero_point_sums;
  // Fetches run STAGES - 1 slices ahead of the products.
  for (index_t slice = 1 - STAGES; slice < slices; ++slice) {
    if (slice >= 0) {
      asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
      __syncthreads();  // This slice has landed, and all warps are done with the one before.
    }
    if (const index_t ahead = slice + STAGES - 1; ahead < slices) {
      const index_t first = tile.depth_begin + ahead * slice_depth;
      b_loader.fetch(s, stage_of(ahead) + LoaderA::bytes, first, tile.depth_end);
      a_loader.fetch(s, stage_of(ahead), first, tile.depth_end);
    }
    asm volatile("cp.async.commit_group;" ::: "memory");
    if (slice < 0) continue;

    UNROLL for (int step = 0; step < 4; ++step) {
      u32 left[strips][4], right[fragments / 2][4];
      UNROLL for (int i = 0; i < strips; ++i)
          LoaderA::read(left[i], stage_of(slice), warp_row + 16 * i, step);
      UNROLL for (int j = 0; j < fragments / 2; ++j) {
        LoaderB::read(right[j], stage_of(slice) + LoaderA::bytes, warp_column + 16 * j, step);
      }
      UNROLL for (int i = 0; i < strips; ++i) {
        UNROLL for (int j = 0; j < fragments; ++j) {
          mma(sums[i][j], left[i], right[j / 2][j % 2], right[j / 2][j % 2 + 2]);
        }
      }
      if (ZERO_POINTS) zero_point_sums.add(left, right);
    }
  }

  const Epilogue group = at_group(s, epilogue, tile.group, tile.split);
  if (ZERO_POINTS)
    zero_point_sums.correct(sums, s, group, tile.column + warp_column, slices * slice_depth);
  UNROLL for (int i = 0; i < strips; ++i) {
    store_fragments(s, group, sums[i], tile.row + warp_row + 16 * i, tile.column + warp_column);
  }
}
