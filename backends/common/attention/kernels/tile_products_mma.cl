// The products of tile_rows.cl on mma.sync, for the gradient in f16 and bf16. Each warp holds 16
// rows. Rows are contiguous, and aligned to 16 bytes.
//
//   HEAD, VALUE  the head sizes, rounded up to 32
//   GROUP_SIZE, SHARED_BYTES

#include "backends/common/attention/kernels/attention_lines.cl"
#include "backends/common/attention/kernels/tile_rows.cl"

#define TILE (GROUP_SIZE / 2)
#define OWN_ROWS TILE
#define OWN_VECTORS 2
#define LANES 1
#define FULL_WIDTH (HEAD > VALUE ? HEAD : VALUE)
#define SIZE_OF(rows) ((rows).of_values ? VALUE : HEAD)

typedef float lanes_t;
typedef float Pairs[TILE / 4][OWN_VECTORS];
typedef float Sums[FULL_WIDTH / 4][OWN_VECTORS];
typedef u32 HeldRows;  // Their shared address.
typedef u8 TileRoom;   // Both streamed tiles, and then both held ones.

#define DECLARE_TILE_ROOM DECLARE_SHARED_MEMORY
#define warp_row() ((u32)local_id() / 32 * 16)
#define own_row(i) (int)(warp_row() + 8 * (i) + lane_id() / 4)
#define streamed_row(j) (int)((j) / 2 * 8 + lane_id() % 4 * 2 + (j) % 2)
#define FOR_STREAMED(j, count) UNROLL_FOR(j, TILE / 4)
#define FOR_COLUMNS(c, width) UNROLL_FOR(c, FULL_WIDTH / 4)
#define sync_tile() sync_group()

// It flushes a subnormal weight, which saves three instructions.
FUNCTION float exp_of(float x) {
  x *= LOG2_E;
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

FUNCTION u32 tile_address(const Rows* rows, SHARED_POINTER TileRoom* room, const bool is_held) {
  return shared_address(room) +
         TILE * (is_held * (PITCH(HEAD) + PITCH(VALUE)) + rows->of_values * PITCH(HEAD));
}

FUNCTION void start_copies(const Rows* rows, u32 to) {
  const int chunks = SIZE_OF(*rows) / 8;
  UNROLL_FOR(step, TILE * chunks / GROUP_SIZE) {
    const u32 at = step * GROUP_SIZE + local_id(), row = at / chunks, column = at % chunks * 8;
    const index_t offset = rows->offsets[row];
    copy_async(to + row * PITCH(SIZE_OF(*rows)) + 2 * column, rows->data + offset + column, 16,
               offset >= 0 && column < rows->width);
  }
  commit_copies();
}

FUNCTION void hold_rows(HeldRows* held, const Rows rows, SHARED_POINTER TileRoom* room) {
  *held = tile_address(&rows, room, true);
  start_copies(&rows, *held);
}

// The rows as wide as k's are staged first, so the others arrive during the first product.
FUNCTION void stage_rows(const Rows rows, SHARED_POINTER TileRoom* room) {
  start_copies(&rows, tile_address(&rows, room, false));
}

// Adds a @ b to 16 columns of both own rows.
FUNCTION void multiply_block(float (*sums)[OWN_VECTORS], const u32* a, const u32* b) {
  UNROLL_FOR(later, 2) {
    float fragment[4];
    UNROLL_FOR(at, 4) fragment[at] = sums[2 * later + at % 2][at / 2];
    mma(fragment, a, b + 2 * later);
    UNROLL_FOR(at, 4) sums[2 * later + at % 2][at / 2] = fragment[at];
  }
}

FUNCTION void dot_products(Pairs pairs, const HeldRows* held, const Rows streamed,
                           SHARED_POINTER TileRoom* room) {
  if (streamed.of_values) {
    wait_for_copies(0);
  } else {
    wait_for_copies(1);
  }
  sync_group();
  const u32 pitch = PITCH(SIZE_OF(streamed));
  const u32 left = *held + warp_row() * pitch + DOWN_THEN_ACROSS(SIZE_OF(streamed));
  const u32 right = tile_address(&streamed, room, false) + ACROSS_THEN_DOWN(SIZE_OF(streamed));
  FOR_STREAMED(j, TILE)
    FOR_OWN(i) pairs[j][i] = 0;
  UNROLL_FOR(step, SIZE_OF(streamed) / 16) {
    u32 a[4], b[4];
    load_matrices(a, left + 32 * step, false);
    UNROLL_FOR(block, TILE / 16) {
      load_matrices(b, right + block * 16 * pitch + 32 * step, false);
      multiply_block(pairs + 4 * block, a, b);
    }
  }
}

// The sums of one product lie in a warp just as the next wants its left factor.
FUNCTION void add_products(Sums sums, Pairs weights, const Rows streamed,
                           SHARED_POINTER TileRoom* room) {
  const u32 pitch = PITCH(SIZE_OF(streamed));
  const u32 right = tile_address(&streamed, room, false) + DOWN_THEN_ACROSS(SIZE_OF(streamed));
  UNROLL_FOR(step, TILE / 16) {
    u32 a[4], b[4];
    UNROLL_FOR(at, 4) {
      const int j = 4 * step + at / 2 * 2;
      a[at] = ROUND_PAIR(ELEMENT, weights[j][at % 2], weights[j + 1][at % 2]);
    }
    UNROLL_FOR(block, SIZE_OF(streamed) / 16) {
      load_matrices(b, right + step * 16 * pitch + 32 * block, true);
      multiply_block(sums + 4 * block, a, b);
    }
  }
}

FUNCTION void store_rows(const Rows rows, Sums sums, SHARED_POINTER TileRoom* room) {
  // With an empty band, nothing has waited for the held rows.
  wait_for_copies(0);
  FOR_OWN(i)
    UNROLL_FOR(block, SIZE_OF(rows) / 8) {
      const index_t offset = rows.offsets[own_row(i)];
      if (offset < 0 || 8 * block >= rows.width) continue;
      *(GLOBAL u32*)(rows.data + offset + streamed_row(2 * block)) =
          ROUND_PAIR(ELEMENT, sums[2 * block][i], sums[2 * block + 1][i]);
    }
}
