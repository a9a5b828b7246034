// The gradient where W is contiguous. A work-item keeps a tile of dx in registers, and loads each
// window that touches it once.
// The host defines GROUP_SIZE, and the macros of the two files below.

#include "backends/common/windows/kernels/pool_backward.cl"
#include "backends/common/windows/kernels/pool_tile.cl"

#define TILE_H (ROWS * STRIDE_H)
#define TILE_W (COLUMNS * STRIDE_W)
#define ABOVE ((REACH_H - PAD_H) / STRIDE_H)  // Windows that start before the tile's own.
#define BEFORE ((REACH_W - PAD_W) / STRIDE_W)
#define WINDOWS_H (ABOVE + (TILE_H - 1 + PAD_H) / STRIDE_H + 1)
#define WINDOWS_W (BEFORE + (TILE_W - 1 + PAD_W) / STRIDE_W + 1)

KERNEL(GROUP_SIZE) pool_planar_backward(POOL_BACKWARD_PARAMETERS) {
  OPEN(X_TYPE, dx);
  OPEN(const X_TYPE, dy);
  OPEN(const INDICES_TYPE, indices);
  const index_t item = global_id();
  if (item >= shape.items) return;
  const Coordinates origin = tile_origin(&shape, item, TILE_W, TILE_H, 1);
  const index_t depth = origin.on[AXIS_D], top = origin.on[AXIS_H], left = origin.on[AXIS_W];
  const index_t height = axis_of(&shape, AXIS_H).input.value,
                width = axis_of(&shape, AXIS_W).input.value;
  const index_t rows = axis_of(&shape, AXIS_H).output, columns = axis_of(&shape, AXIS_W).output;
  const index_t flat = offset_of(shape.flat_strides, origin);

  real sums[TILE_H][TILE_W] = {{0}};
  const Run planes = windows_of(axis_of(&shape, AXIS_D), depth);
  for (index_t plane = 0; plane < planes.count; ++plane) {
    UNROLL_FOR(i, WINDOWS_H)
      UNROLL_FOR(j, WINDOWS_W) {
        const index_t row = top / STRIDE_H - ABOVE + i, column = left / STRIDE_W - BEFORE + j;
        const Coordinates window = moved_to(origin, member(planes, plane), kept_within(row, rows),
                                            kept_within(column, columns));
        const Share share =
            share_of(&shape, window, dy[offset_of(shape.y_strides, window)],
                     TAKES_MAXIMUM ? indices[offset_of(shape.index_strides, window)] : 0,
                     is_within(row, rows) & is_within(column, columns));
        UNROLL_FOR(h, TAPS_H)
          UNROLL_FOR(w, TAPS_W) {
            const int r = (i - ABOVE) * STRIDE_H + h * DILATION_H - PAD_H;
            const int c = (j - BEFORE) * STRIDE_W + w * DILATION_W - PAD_W;
            if (r >= 0 && r < TILE_H && c >= 0 && c < TILE_W) {
              sums[r][c] += received(share, flat + r * width + c);
            }
          }
      }
  }

  UNROLL_FOR(r, TILE_H)
    UNROLL_FOR(v, TILE_W / LANES) {
      if (top + r >= height || left + v * LANES >= width) continue;
      Elements results;
      UNROLL_FOR(lane, LANES) results.lane[lane] = NARROW(X_TYPE, sums[r][v * LANES + lane]);
      const Coordinates at = moved_to(origin, depth, top + r, left + v * LANES);
      STORE_VECTOR(Elements, dx + offset_of(shape.x_strides, at), results);
    }
}
