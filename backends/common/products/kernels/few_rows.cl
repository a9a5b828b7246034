// What the kernels for scaled_matmul of a few rows share, on mma.sync.
//
// Such a product is over in microseconds, so nothing is set up: lanes load both factors straight
// from memory. A work-group has a few columns, and its warps take turns along the depth. The
// columns are the rows of mma's first factor, so that its second can be as narrow as 8 rows of `a`.
//
//   STRIPS     of 16 columns
//   FRAGMENTS  of 8 rows
//   RESIDENTS  work-groups that must fit on a compute unit

#include "backends/common/dialect/warp_matrix.cl"
#include "backends/common/products/kernels/block_values.cl"
#include "backends/common/products/kernels/epilogue.cl"

#define WARPS (GROUP_SIZE / 32)

DECLARE_VECTOR(Chunk, u32, 4)

FUNCTION u32 warp_index(void) { return (u32)local_id() / 32; }
FUNCTION u32 quad_index(void) { return (u32)local_id() % 32 / 4; }
FUNCTION u32 quad_member(void) { return (u32)local_id() % 4; }

// The i-th that this lane loads. Past the edge it is the last, whose sums are never stored.
FUNCTION index_t own_column(const Shape* s, const Tile tile, int i) {
  return index_min(tile.column + 8 * i + quad_index(), s->columns - 1);
}
FUNCTION index_t own_row(const Shape* s, const Tile tile, int i) {
  return index_min(tile.row + 8 * i + quad_index(), s->rows - 1);
}

// For `b`, which is read once: the first cache is left to `a`. The second fetches what
// the next warps need along with it.
FUNCTION Chunk stream_chunk(GLOBAL const void* from) {
  Chunk chunk;
  asm volatile("ld.global.L1::no_allocate.L2::256B.v4.b32 {%0, %1, %2, %3}, [%4];"
               : "=r"(chunk.lane[0]), "=r"(chunk.lane[1]), "=r"(chunk.lane[2]), "=r"(chunk.lane[3])
               : "l"(from));
  return chunk;
}

// After a turn's loads. Or the compiler would spread them among the products, and wait for each.
FUNCTION void end_loads(void) { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

// The four more columns spread a warp's stores over the banks.
typedef float WarpShare[TILE_M][TILE_N + 4];

// A work-item stores every GROUP_SIZE-th element of the tile.
#define OWN_OUTPUTS ((TILE_M * TILE_N + GROUP_SIZE - 1) / GROUP_SIZE)

// The bits of their scales that hold for whole sums. Loaded first, they are never waited for.
typedef struct {
  u32 of_a[OWN_OUTPUTS], of_b[OWN_OUTPUTS];
} FinalScales;

FUNCTION FinalScales final_scales(const Shape* s, const Tile tile, const FactorScales* factors) {
  FinalScales bits;
  UNROLL_FOR(i, OWN_OUTPUTS) {
    const u32 at = i * GROUP_SIZE + local_id();
    bits.of_a[i] = block_bits(&factors->a_scale, index_min(tile.row + at / TILE_N, s->rows - 1), 0);
    bits.of_b[i] =
        block_bits(&factors->b_scale, 0, index_min(tile.column + at % TILE_N, s->columns - 1));
  }
  return bits;
}

// Adds up the warps' sums in order, and stores them. `factors` lacks what has been applied.
FUNCTION void store_shares(const Shape* s, const Epilogue epilogue, const Tile tile,
                           float (*sums)[FRAGMENTS][4], SHARED_POINTER WarpShare* shares,
                           const FactorScales* factors, const FinalScales* bits) {
  UNROLL_FOR(i, STRIPS * FRAGMENTS * 4) {
    const int strip = i / 4 / FRAGMENTS, j = i / 4 % FRAGMENTS, e = i % 4;
    shares[warp_index()][8 * j + 2 * quad_member() + e % 2][16 * strip + e / 2 * 8 + quad_index()] =
        sums[strip][j][e];
  }
  sync_group();
  UNROLL_FOR(i, OWN_OUTPUTS) {
    const u32 at = i * GROUP_SIZE + local_id();
    const index_t row = tile.row + at / TILE_N, column = tile.column + at % TILE_N;
    if (at >= TILE_M * TILE_N || row >= s->rows || column >= s->columns) continue;
    float sum = 0;
    UNROLL_FOR(warp, WARPS) sum += shares[warp][at / TILE_N][at % TILE_N];
    sum *= value_of_bits(&factors->a_scale, bits->of_a[i]) *
           value_of_bits(&factors->b_scale, bits->of_b[i]);
    store(s, at_row(s, epilogue, row), column, sum);
  }
}
