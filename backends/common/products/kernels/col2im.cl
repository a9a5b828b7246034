// Adds up, for each element of y, the products that col2im.cpp has made of its taps, and applies
// the epilogue. `a` holds them for each pixel; the strides of `b` lead on to those of a column and
// tap.

#include "backends/common/products/kernels/epilogue.cl"

DECLARE_VECTOR(SumRun, sum_t, Y_RUN)  // Of adjacent columns.

// Under an input dilation, only one in so many adjacent taps meets a pixel.
FUNCTION index_t tap_step(const WindowAxis window) {
  return window.dilation == 1 ? window.input_dilation : 1;
}

FUNCTION index_t most_taps(const WindowAxis window) {
  return ceil_div(window.taps.value, tap_step(window));
}

KERNEL(GROUP_SIZE) col2im(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const index_t flat = global_id() * Y_RUN;
  if (flat >= s->groups * s->rows * s->columns) return;
  const Element element = element_at(s, flat);
  const Coordinates output = row_coordinates(s, element.row);
  GLOBAL const A_TYPE* const products =
      a + group_offset(s, &s->a, element.group) + element.column * s->b.outer;

  Coordinates first = {0};
  FOR_WINDOW(axis) {
    const WindowAxis window = s->window[axis];
    const index_t step = tap_step(window);
    first.at[axis] = ((window.pad - output.at[axis] * window.stride) % step + step) % step;
  }
  SumRun sums = {{0}};
  for (index_t z = 0; z < most_taps(s->window[0]); ++z) {
    for (index_t v = 0; v < most_taps(s->window[1]); ++v) {
      for (index_t u = 0; u < most_taps(s->window[2]); ++u) {
        Coordinates tap = {0, {z, v, u}};
        bool exists = true;
        FOR_WINDOW(axis) {
          tap.at[axis] = first.at[axis] + tap.at[axis] * tap_step(s->window[axis]);
          exists &= tap.at[axis] < s->window[axis].taps.value;
        }
        index_t pixel;
        exists &= locate_tap(s, output, tap, &pixel);
        // With no branch, many loads are in flight at once.
        const SumRun run =
            LOAD_VECTOR(SumRun, products + (exists ? pixel + spatial_offset(&s->b, tap) : 0));
        UNROLL_FOR(i, Y_RUN) sums.lane[i] += exists ? run.lane[i] : 0;
      }
    }
  }
  const Epilogue group = at_group(s, epilogue, element.group, 0);
  store_run(s, group, at_output(s, group, output), element.row, element.column, sums.lane);
}
