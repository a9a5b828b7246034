// The products of tile_rows.cl in a work-group of SIDE x SIDE items, with 4 x 4 pairs each.
//
//   SIDE, GROUP_SIZE
//   COLUMN_BLOCKS  of TILE columns, which cover the widest result; a power of two

#include "backends/common/attention/kernels/tile_rows.cl"
#include "backends/common/dialect/quick_math.cl"

#define TILE (4 * SIDE)
#define OWN_ROWS TILE
#define OWN_VECTORS 4
#define LANES 1
#define DEPTH_CHUNK (SIDE < 2 ? 4 : 2 * SIDE)
// Of streamed rows at their full width.
#define ROW_CHUNK (DEPTH_CHUNK < 4 * COLUMN_BLOCKS ? 4 : DEPTH_CHUNK / COLUMN_BLOCKS)
// Rows in shared memory are four floats longer, so that 16-byte loads of eight rows share no bank.
#define CHUNK_PITCH (DEPTH_CHUNK + 4)
#define PAIR_PITCH (TILE + 4)
#define FULL_WIDTH (COLUMN_BLOCKS * TILE)

typedef float lanes_t;
typedef float Pairs[4][OWN_VECTORS];
typedef float Sums[4 * COLUMN_BLOCKS][OWN_VECTORS];
typedef Rows HeldRows;

typedef struct __attribute__((aligned(16))) {
  float pairs[2 * TILE * CHUNK_PITCH];  // Or a chunk of the depth of both tiles.
  float streamed[ROW_CHUNK * FULL_WIDTH];
} TileRoom;

#define DECLARE_TILE_ROOM STATIC_TILE_ROOM
#define own_row(i) (local_id() / SIDE + SIDE * (i))
#define streamed_row(j) (local_id() % SIDE + SIDE * (j))
#define own_column(c) ((c) / 4 * TILE + local_id() % SIDE * 4 + (c) % 4)
#define FOR_STREAMED(j, count) UNROLL_FOR(j, 4)
#define FOR_COLUMNS(c, width) UNROLL_FOR(c, 4 * COLUMN_BLOCKS)
#define is_first_in_row() (local_id() % SIDE == 0)
#define sync_tile() sync_group()
#define exp_of(x) quick_exp2((x)*LOG2_E)

// There is no room for whole rows, so each product reads them from the cache, a chunk at a time.
#define hold_rows(held, rows, room) (*(held) = (rows))
#define stage_rows(rows, room)

FUNCTION void dot_products(Pairs pairs, const HeldRows* held, const Rows streamed,
                           SHARED_POINTER TileRoom* room) {
  SHARED_POINTER float* const left = room->pairs;
  SHARED_POINTER float* const right = room->pairs + TILE * CHUNK_PITCH;
  FOR_STREAMED(j, TILE)
    FOR_OWN(i) pairs[j][i] = 0;
  for (int first = 0; first < streamed.width; first += DEPTH_CHUNK) {
    sync_group();
    UNROLL_FOR(step, TILE * DEPTH_CHUNK / GROUP_SIZE) {
      const int at = step * GROUP_SIZE + local_id();
      const int row = at / DEPTH_CHUNK, depth = at % DEPTH_CHUNK;
      left[row * CHUNK_PITCH + depth] = element_of(held, row, first + depth);
      right[row * CHUNK_PITCH + depth] = element_of(&streamed, row, first + depth);
    }
    sync_group();
    for (int quad = 0; quad < DEPTH_CHUNK; quad += 4) {
      FOR_STREAMED(j, TILE)
        FOR_OWN(i)
          UNROLL_FOR(depth, 4) {
            pairs[j][i] += left[own_row(i) * CHUNK_PITCH + quad + depth] *
                           right[streamed_row(j) * CHUNK_PITCH + quad + depth];
          }
    }
  }
}

FUNCTION void add_products(Sums sums, Pairs weights, const Rows streamed,
                           SHARED_POINTER TileRoom* room) {
  sync_group();
  FOR_STREAMED(j, TILE)
    FOR_OWN(i) room->pairs[own_row(i) * PAIR_PITCH + streamed_row(j)] = weights[j][i];
  for (int first = 0; first < streamed.count; first += ROW_CHUNK) {
    sync_group();
    UNROLL_FOR(step, ROW_CHUNK * FULL_WIDTH / GROUP_SIZE) {
      const int at = step * GROUP_SIZE + local_id();
      room->streamed[at] = element_of(&streamed, first + at / FULL_WIDTH, at % FULL_WIDTH);
    }
    sync_group();
    for (int quad = 0; quad < ROW_CHUNK; quad += 4) {
      UNROLL_FOR(block, COLUMN_BLOCKS) {
        if (block > 0 && block * TILE >= streamed.width) continue;
        UNROLL_FOR(row, 4)
          UNROLL_FOR(part, 4)
            FOR_OWN(i) {
              const int c = 4 * block + part;
              sums[c][i] += room->pairs[own_row(i) * PAIR_PITCH + first + quad + row] *
                            room->streamed[(quad + row) * FULL_WIDTH + own_column(c)];
            }
      }
    }
  }
}

FUNCTION void store_rows(const Rows rows, Sums sums, SHARED_POINTER TileRoom* room) {
  FOR_OWN(i)
    FOR_COLUMNS(c, rows.width) {
      const index_t offset = rows.offsets[own_row(i)];
      if (offset < 0 || own_column(c) >= rows.width) continue;
      rows.data[offset + own_column(c) * rows.stride] = NARROW(ELEMENT, sums[c][i]);
    }
}

#define DEFINE_OVER_ROW(name, combine)                                                 \
  FUNCTION void name(float* values, SHARED_POINTER TileRoom* room) {                   \
    sync_group();                                                                      \
    FOR_OWN(i) room->pairs[own_row(i) * PAIR_PITCH + local_id() % SIDE] = values[i];   \
    sync_group();                                                                      \
    FOR_OWN(i) {                                                                       \
      SHARED_POINTER const float* const parts = room->pairs + own_row(i) * PAIR_PITCH; \
      values[i] = parts[0];                                                            \
      UNROLL_FOR(part, SIDE - 1) values[i] = combine(values[i], parts[part + 1]);      \
    }                                                                                  \
  }
#define PLUS(a, b) ((a) + (b))
DEFINE_OVER_ROW(greatest_of_row, fmax)
DEFINE_OVER_ROW(total_of_row, PLUS)
