// What the GEMMs on mma.sync share: the warps' parts of a tile, and the ring of stages that its
// slices are fetched into. Every work-item both fetches and multiplies.
//
//   STAGES        slices of both operands that the ring holds
//   SHARED_BYTES  of the kernel, the ring first
//   RESIDENTS     work-groups that must fit on a compute unit

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/common/products/kernels/tile_loader.cl"

#define WARPS (GROUP_SIZE / 32)
#define WARPS_ACROSS (TILE_N / 8 / FRAGMENTS)
#define STRIPS (TILE_M / (WARPS / WARPS_ACROSS) / 16)  // Of 16 rows, per warp.
#define A_BYTES (TILE_M * 128)
#define STAGE_BYTES (A_BYTES + TILE_N * 128)

// Within the tile.
FUNCTION u32 warp_row(void) { return (u32)local_id() / 32 / WARPS_ACROSS * STRIPS * 16; }
FUNCTION u32 warp_column(void) { return (u32)local_id() / 32 % WARPS_ACROSS * FRAGMENTS * 8; }

FUNCTION u32 next_stage(u32 ring, u32 stage) {
  return stage == ring + (STAGES - 1) * STAGE_BYTES ? ring : stage + STAGE_BYTES;
}

// Fetches one slice after another, each into the next stage. Past the end they are zeros.
typedef struct {
  GLOBAL const A_TYPE *a, *b;
  Position a_rows[MOST_OWN_ROWS(TILE_M)], b_rows[MOST_OWN_ROWS(TILE_N)];
  index_t depth, end;
  u32 ring, stage;
} Loader;

FUNCTION void fetch_b(const Shape* s, const Loader* loader) {
  const Operand op = OPERAND_B;
  fetch_slice(s, op, loader->b, loader->b_rows, loader->stage + A_BYTES, loader->depth,
              loader->end);
}

// This completes the slice, as one commit.
FUNCTION void fetch_a(const Shape* s, Loader* loader) {
  const Operand op = OPERAND_A;
  fetch_slice(s, op, loader->a, loader->a_rows, loader->stage, loader->depth, loader->end);
  commit_copies();
  loader->depth += SLICE_DEPTH;
  loader->stage = next_stage(loader->ring, loader->stage);
}

// Fills all stages but one, and waits for the first.
FUNCTION void start_loader(const Shape* s, Loader* loader, const Tile tile, GLOBAL const A_TYPE* a,
                           GLOBAL const B_TYPE* b, u32 ring) {
  const Operand left = OPERAND_A, right = OPERAND_B;
  loader->a = a + group_offset(s, &s->a, tile.group);
  loader->b = (GLOBAL const A_TYPE*)b + group_offset(s, &s->b, tile.group);
  locate_rows(s, left, loader->a_rows, tile.row);
  locate_rows(s, right, loader->b_rows, tile.column);
  loader->depth = tile.depth_begin;
  loader->end = tile.depth_end;
  loader->ring = loader->stage = ring;
  _Pragma("unroll 1") for (int slice = 0; slice < STAGES - 1; ++slice) {
    fetch_b(s, loader);
    fetch_a(s, loader);
  }
  wait_for_copies(STAGES - 2);
  sync_group();
}
