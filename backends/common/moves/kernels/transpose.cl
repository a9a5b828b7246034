// A copy between layouts, through a tile of shared memory, so that reads and writes both coalesce.
// A tile is TILE_X words of x's innermost axes by TILE_Y words of y's.
//
//   WORD_BYTES      of the unit that moves: an element, or several that both sides keep together
//   RUN             words per access: 1, or as many as make 4, 8 or 16 bytes
//   ELEMENT, LANES  what an access is made of
//   TILE_X, TILE_Y, SIDE_RANK, TILE_RANK, GROUP_SIZE

#include "backends/common/dialect/axes.cl"
#include "backends/common/dialect/vectors.cl"

// Words under 32 bits are first transposed in registers, PACK rows at a time, so that shared memory
// is written in cells of at least 32 bits. It is read in chunks of CELLS cells: one access of y.
#define PACK (RUN > 1 && WORD_BYTES < 4 ? 4 / WORD_BYTES : 1)
#define CELLS (RUN / PACK)
#define CELL_LANES (LANES / CELLS)
#define ACROSS (TILE_X / RUN)
#define DOWN (TILE_Y / RUN)
#define CHUNKS (TILE_X * DOWN)
#define LOADS (CHUNKS / PACK / GROUP_SIZE)
// So many chunks cover all banks, and so many neighbouring work-items read one row of x.
#define SPAN (32 / LANES)
#define NEAR (ACROSS < SPAN ? ACROSS : SPAN)

typedef struct {
  u8 bytes[WORD_BYTES];
} Word;
DECLARE_VECTOR(Access, ELEMENT, LANES)
DECLARE_VECTOR(Chunk, u32, LANES)
DECLARE_AXES(Side, SIDE_RANK, 2)
DECLARE_AXES(Tiles, TILE_RANK, 4)
enum { IN_X, IN_Y, ON_X_SIDE, ON_Y_SIDE };

// Moves a chunk within its SPAN, so that work-items which write down a column meet in no bank.
FUNCTION u32 swizzled(const u32 chunk) {
  return chunk ^ (chunk / (TILE_Y > SPAN ? TILE_Y : SPAN) * (SPAN / NEAR) % SPAN);
}

// What a load covers: RUN words from `across` on, in PACK rows from `down` on.
typedef struct {
  u32 across, down;
} Patch;

FUNCTION Patch patch_of(const u32 load) {
  const Patch patch = {(load % NEAR + load / (NEAR * CELLS) % (ACROSS / NEAR) * NEAR) * RUN,
                       load / (ACROSS * CELLS) * RUN + load / NEAR % CELLS * PACK};
  return patch;
}

// One lane of the cell that holds a column of a patch.
FUNCTION u32 cell_lane(const Access* rows, const int column, const int lane) {
#if PACK == 1
  return rows[0].lane[column * CELL_LANES + lane];
#else
  const int bits = 8 * WORD_BYTES;
  u32 cell = 0;
  UNROLL_FOR(row, PACK) {
    const u32 word = (rows[row].lane[column / PACK] >> (column % PACK * bits)) & ((1 << bits) - 1);
    cell |= word << (row * bits);
  }
  return cell;
#endif
}

FUNCTION index_t offset_in(const int view, const Side* x_side, const Side* y_side,
                           const index_t on_x_side, const index_t on_y_side) {
  index_t at[2] = {0, 0};
  Side_locate(x_side, on_x_side, at);
  Side_locate(y_side, on_y_side, at);
  return at[view];
}

KERNEL(GROUP_SIZE)
transpose(BUFFER(const Word, x), BUFFER(Word, y), const index_t x_extent, const index_t y_extent,
          const Side x_side, const Side y_side, const Tiles tiles) {
  OPEN(const Word, x);
  OPEN(Word, y);
  SHARED Chunk tile[CHUNKS];
  const u32 item = (u32)local_id() % GROUP_SIZE;  // Tells the compiler what the steps share.
  index_t origin[4] = {0, 0, 0, 0};
  Tiles_locate(&tiles, group_id(), origin);

  // Past an edge the last words are read again, which keeps the loads free of branches.
  Access rows[LOADS][PACK];
  UNROLL_FOR(step, LOADS) {
    const Patch patch = patch_of(step * GROUP_SIZE + item);
    const index_t at =
        origin[IN_X] + offset_in(IN_X, &x_side, &y_side,
                                 index_min(origin[ON_X_SIDE] + patch.across, x_extent - RUN),
                                 index_min(origin[ON_Y_SIDE] + patch.down, y_extent - PACK));
    UNROLL_FOR(row, PACK) {
      rows[step][row] = LOAD_VECTOR(Access, x + (at + row * Side_stride(&y_side, IN_X)));
    }
  }
#if HAS_PTX
  sync_group();  // Or ptxas, to save registers, waits for some loads before it starts the others.
#endif
  UNROLL_FOR(step, LOADS) {
    const Patch patch = patch_of(step * GROUP_SIZE + item);
    const u32 first_lane = patch.down % RUN / PACK * CELL_LANES;
    UNROLL_FOR(column, RUN) {
      const u32 chunk = swizzled((patch.across + column) * DOWN + patch.down / RUN);
      UNROLL_FOR(lane, CELL_LANES) {
        tile[chunk].lane[first_lane + lane] = cell_lane(rows[step], column, lane);
      }
    }
  }
  sync_group();

  UNROLL_FOR(step, CHUNKS / GROUP_SIZE) {
    const u32 chunk = step * GROUP_SIZE + item;
    const index_t on_x_side = origin[ON_X_SIDE] + chunk / DOWN;
    const index_t on_y_side = origin[ON_Y_SIDE] + chunk % DOWN * RUN;
    const Chunk held = tile[swizzled(chunk)];
    Access access;
    UNROLL_FOR(lane, LANES) access.lane[lane] = held.lane[lane];
    if (on_x_side < x_extent && on_y_side < y_extent) {
      STORE_VECTOR(Access,
                   y + (origin[IN_Y] + offset_in(IN_Y, &x_side, &y_side, on_x_side, on_y_side)),
                   access);
    }
  }
}
