// The transforms of Winograd's F(4 x 4, 3 x 3), at the points 0, 1, -1, 2, -2 and infinity, and of
// F(4 x 4, 5 x 5), which has 1/2 and -1/2 before infinity. A work-item takes one channel of one
// tile between its SIDE x SIDE elements and its POINTS x POINTS points.
//
//   POINTS     6 or 8
//   SIDE       POINTS for the input, 3 or 5 for the filter and 4 for the output. In a filter's
//              gradient the last two go the other way, through the transposes of their matrices.
//   TO_POINTS  0 for the way back, which ends with the epilogue
//   REORDERS   1 if on the way back, work-items trade elements so as to store neighbouring ones

#include "backends/common/products/kernels/epilogue.cl"
#include "backends/common/products/kernels/winograd.h"

FUNCTION real weight(int point, int element) {
#if SIDE == 6
  const real matrix[6][6] = {{4, 0, -5, 0, 1, 0},  {0, -4, -4, 1, 1, 0}, {0, 4, -4, -1, 1, 0},
                             {0, -2, -1, 2, 1, 0}, {0, 2, -1, -2, 1, 0}, {0, 4, 0, -5, 0, 1}};
#elif SIDE == 3
  const real matrix[6][3] = {{1 / 4.0f, 0, 0},
                             {-1 / 6.0f, -1 / 6.0f, -1 / 6.0f},
                             {-1 / 6.0f, 1 / 6.0f, -1 / 6.0f},
                             {1 / 24.0f, 1 / 12.0f, 1 / 6.0f},
                             {1 / 24.0f, -1 / 12.0f, 1 / 6.0f},
                             {0, 0, 1}};
#elif SIDE == 8
  const real matrix[8][8] = {
      {1, 0, -5.25f, 0, 5.25f, 0, -1, 0},        {0, 1, 1, -4.25f, -4.25f, 1, 1, 0},
      {0, -1, 1, 4.25f, -4.25f, -1, 1, 0},       {0, 0.5f, 0.25f, -2.5f, -1.25f, 2, 1, 0},
      {0, -0.5f, 0.25f, 2.5f, -1.25f, -2, 1, 0}, {0, 2, 4, -2.5f, -5, 0.5f, 1, 0},
      {0, -2, 4, 2.5f, -5, -0.5f, 1, 0},         {0, -1, 0, 5.25f, 0, -5.25f, 0, 1}};
#elif SIDE == 5
#define POWERS(scale, x) \
  { scale, scale *x, scale *x *x, scale *x *x *x, scale *x *x *x *x }
  const real matrix[8][5] = {POWERS(1, 0),
                             POWERS(-2 / 9.0f, 1),
                             POWERS(-2 / 9.0f, -1),
                             POWERS(1 / 90.0f, 2),
                             POWERS(1 / 90.0f, -2),
                             POWERS(32 / 45.0f, 0.5f),
                             POWERS(32 / 45.0f, -0.5f),
                             {0, 0, 0, 0, 1}};
#elif POINTS == 8
  const real matrix[8][4] = {{1, 0, 0, 0},
                             {1, 1, 1, 1},
                             {1, -1, 1, -1},
                             {1, 2, 4, 8},
                             {1, -2, 4, -8},
                             {1, 0.5f, 0.25f, 0.125f},
                             {1, -0.5f, 0.25f, -0.125f},
                             {0, 0, 0, 1}};
#else
  const real matrix[6][4] = {{1, 0, 0, 0}, {1, 1, 1, 1},   {1, -1, 1, -1},
                             {1, 2, 4, 8}, {1, -2, 4, -8}, {0, 0, 0, 1}};
#endif
  return matrix[point][element];
}

// Transforms each of the first `lines` lines, and transposes; twice does both axes.
FUNCTION void transform_lines(real (*to)[POINTS], real (*from)[POINTS], const int lines,
                              const bool to_points) {
  UNROLL for (int line = 0; line < lines; ++line) {
    UNROLL for (int out = 0; out < (to_points ? POINTS : SIDE); ++out) {
      to[out][line] = 0;
      UNROLL for (int in = 0; in < (to_points ? SIDE : POINTS); ++in) {
        const real factor = to_points ? weight(out, in) : weight(in, out);
        if (factor != 0) to[out][line] += factor * from[line][in];
      }
    }
  }
}

typedef struct {
  index_t image, channel, top, left;
} TileCorner;

FUNCTION TileCorner corner_at(const WinogradTiling* tiling, index_t flat) {
  const index_t inner = divmod(&flat, tiling->inner);
  TileCorner corner = {tiling->tiles_are_inner ? inner : flat,
                       tiling->tiles_are_inner ? flat : inner};
  corner.left = 4 * divmod(&corner.image, tiling->across);
  corner.top = 4 * divmod(&corner.image, tiling->down);
  return corner;
}

#if TO_POINTS

KERNEL(GROUP_SIZE)
winograd(BUFFER(const real, elements), BUFFER(real, points), const WinogradTiling tiling) {
  OPEN(const real, elements);
  OPEN(real, points);
  const index_t flat = global_id();
  const index_t count = tiling.tiles * tiling.channels;
  if (flat >= count) return;
  const TileCorner corner = corner_at(&tiling, flat);
  real tile[POINTS][POINTS], halfway[POINTS][POINTS];
  UNROLL for (int v = 0; v < SIDE; ++v) {
    UNROLL for (int u = 0; u < SIDE; ++u) {
      const index_t y = tiling.top + corner.top + v, x = tiling.left + corner.left + u;
      const index_t offset = corner.image * tiling.image + corner.channel * tiling.channel +
                             y * tiling.line + x * tiling.pixel;
      tile[v][u] = is_within(y, tiling.height) && is_within(x, tiling.width) ? elements[offset] : 0;
    }
  }
  transform_lines(halfway, tile, SIDE, true);
  transform_lines(tile, halfway, POINTS, true);
  UNROLL for (int point = 0; point < POINTS * POINTS; ++point) {
    points[point * count + flat] = tile[point / POINTS][point % POINTS];
  }
}

#else

// `a` holds the points.
KERNEL(GROUP_SIZE) winograd(CONTRACTION_PARAMETERS, const WinogradTiling tiling) {
  OPEN_CONTRACTION;
  const index_t count = tiling.tiles * tiling.channels;
  if (!REORDERS && global_id() >= count) return;
  const index_t flat = index_min(global_id(), count - 1);
  real tile[POINTS][POINTS], halfway[POINTS][POINTS];
  UNROLL for (int point = 0; point < POINTS * POINTS; ++point)
      tile[point / POINTS][point % POINTS] = a[point * count + flat];
  transform_lines(halfway, tile, POINTS, false);
  transform_lines(tile, halfway, SIDE, false);
#if REORDERS
  // A line of memory runs through one line of each of several tiles of an image, or through whole
  // filters.
  enum { run = SIDE == 4 ? SIDE : SIDE * SIDE, pitch = SIDE * SIDE | 1 };
  SHARED real tiles[GROUP_SIZE * pitch];
  UNROLL for (int i = 0; i < SIDE * SIDE; ++i) tiles[local_id() * pitch + i] =
      tile[i / SIDE][i % SIDE];
  sync_group();
  UNROLL for (int turn = 0; turn < run; ++turn) {
    const u32 item = (turn * GROUP_SIZE + (u32)local_id()) / run,
              place = (turn * GROUP_SIZE + (u32)local_id()) % run;
    const index_t owner = (index_t)group_id() * GROUP_SIZE + item;
    const TileCorner corner = corner_at(&tiling, owner);
    UNROLL for (u32 first = 0; first < SIDE * SIDE; first += run) {
      const u32 i = first + place;
      const Coordinates output = {corner.image, {0, corner.top + i / SIDE, corner.left + i % SIDE}};
      if (owner >= count || output.at[1] >= tiling.height || output.at[2] >= tiling.width) continue;
      store(s, at_output(s, epilogue, output), corner.channel, tiles[item * pitch + i]);
    }
  }
#else
  const TileCorner corner = corner_at(&tiling, flat);
  UNROLL for (int v = 0; v < SIDE; ++v) {
    UNROLL for (int u = 0; u < SIDE; u += Y_RUN) {
      const Coordinates output = {corner.image, {0, corner.top + v, corner.left + u}};
      if (output.at[1] >= tiling.height || output.at[2] >= tiling.width) continue;
      const index_t row =
          (output.index * tiling.height + output.at[1]) * tiling.width + output.at[2];
      store_run(s, epilogue, at_output(s, epilogue, output), row, corner.channel, &tile[v][u]);
    }
  }
#endif
}

#endif
