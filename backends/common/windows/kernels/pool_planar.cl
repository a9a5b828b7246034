// Pooling where W is contiguous. A work-item loads all the rows under its tile of windows at once,
// pools each along W, and shares that between the windows above and below.
// The host defines GROUP_SIZE, and the macros of the two files below.

#include "backends/common/windows/kernels/pool_forward.cl"
#include "backends/common/windows/kernels/pool_tile.cl"

#define INPUT_ROWS ((ROWS - 1) * STRIDE_H + REACH_H + 1)
#define VECTORS_BEFORE ((PAD_W + LANES - 1) / LANES)
#define SKIPPED (VECTORS_BEFORE * LANES - PAD_W)  // Lanes before the first tap.
#define VECTORS ((SKIPPED + (COLUMNS - 1) * STRIDE_W + REACH_W) / LANES + 1)

// Left to itself, CUDA's compiler saves registers by issuing the loads a few at a time.
RESIDENT_KERNEL(GROUP_SIZE, 3)
pool_planar(POOL_PARAMETERS) {
  OPEN(const X_TYPE, x);
  OPEN(Y_TYPE, y);
  OPEN(INDICES_TYPE, indices);
  const index_t item = global_id();
  if (item >= shape.items) return;
  const Coordinates origin = tile_origin(&shape, item, COLUMNS, ROWS, 1);
  const index_t depth = origin.on[AXIS_D], row = origin.on[AXIS_H], column = origin.on[AXIS_W];
  const index_t height = axis_of(&shape, AXIS_H).input.value,
                width = axis_of(&shape, AXIS_W).input.value;
  const index_t top = row * STRIDE_H - PAD_H, left = column * STRIDE_W - VECTORS_BEFORE * LANES;

  Partial partials[ROWS][COLUMNS];
  UNROLL_FOR(i, ROWS)
    UNROLL_FOR(j, COLUMNS) {
      const Box taps = box_of_taps(&shape, moved_to(origin, depth, row + i, column + j));
      partials[i][j] =
          empty_partial(offset_of(shape.flat_strides, box_member(taps, origin, 0, 0, 0)));
    }

  const Run planes = taps_of(axis_of(&shape, AXIS_D), depth);
  for (index_t plane = 0; plane < planes.count; ++plane) {
    const Coordinates corner = moved_to(origin, member(planes, plane), 0, 0);
    const index_t start = offset_of(shape.x_strides, corner);
    Elements loaded[INPUT_ROWS][VECTORS];
    UNROLL_FOR(r, INPUT_ROWS)
      UNROLL_FOR(v, VECTORS) {
        loaded[r][v] = LOAD_VECTOR(
            Elements, x + (start + kept_within(top + r, height) * shape.x_strides[AXIS_H] +
                           kept_within(left + v * LANES, width - LANES + 1)));
      }

    UNROLL_FOR(r, INPUT_ROWS)
      UNROLL_FOR(j, COLUMNS) {
        const index_t flat = offset_of(shape.flat_strides, corner) + (top + r) * width + left;
        Partial across;
        UNROLL_FOR(tap, TAPS_W) {
          const int at = SKIPPED + j * STRIDE_W + tap * DILATION_W;
          const bool inside =
              is_within(top + r, height) & is_within(left + at / LANES * LANES, width);
          const Partial next =
              partial_of_tap(loaded[r][at / LANES].lane[at % LANES], flat + at, inside, x_scale);
          across = tap == 0 ? next : merged(across, next);
        }
        UNROLL_FOR(i, ROWS) {
          const int below = r - i * STRIDE_H;
          if (below >= 0 && below <= REACH_H && below % DILATION_H == 0) {
            partials[i][j] = merged(partials[i][j], across);
          }
        }
      }
  }

  UNROLL_FOR(i, ROWS)
    UNROLL_FOR(store, COLUMNS / Y_LANES) {
      const int j = store * Y_LANES;
      if (row + i < axis_of(&shape, AXIS_H).output && column + j < axis_of(&shape, AXIS_W).output) {
        store_results(y, indices, &shape, moved_to(origin, depth, row + i, column + j), 1,
                      &partials[i][j], x_scale, y_zero_point);
      }
    }
}
