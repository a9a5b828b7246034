// A filter's gradient for a CONSTANT_SHAPE with few channels. A work-item holds the sums of every
// tap, for one channel and STRIP_COLUMNS filters. It goes through strips of STRIP positions, one
// below another, and loads each input of a strip once for all the taps that meet it.
//
//   FILTER_HEIGHT, FILTER_WIDTH  the outputs of window axes 1 and 2; axis 0 is unused
//   DOWN_STRIDE, DOWN_DILATION   of the convolution, on axis 1
//   LANES                        GROUP_SIZE if a work-group shares out one channel's positions;
//                                1 if each item has a channel of its own, as channels-last wants

#include "backends/common/dialect/group.cl"
#include "backends/common/products/kernels/epilogue.cl"

#define SPAN ((STRIP - 1) * DOWN_STRIDE + (FILTER_HEIGHT - 1) * DOWN_DILATION + 1)

typedef struct {
  real of[FILTER_HEIGHT][FILTER_WIDTH];
} TapSums;

#if LANES > 1
FUNCTION TapSums add_tap_sums(TapSums left, const TapSums right) {
  UNROLL for (int v = 0; v < FILTER_HEIGHT; ++v) {
    UNROLL for (int u = 0; u < FILTER_WIDTH; ++u) left.of[v][u] += right.of[v][u];
  }
  return left;
}
DEFINE_ALL_REDUCE(sum_over_lanes, TapSums, add_tap_sums)
#endif

KERNEL(GROUP_SIZE) strip_gradient(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const WindowAxis down = s->window[1], across = s->window[2];
  const index_t channels = s->rows / (FILTER_HEIGHT * FILTER_WIDTH);
  const index_t blocks = s->columns / STRIP_COLUMNS;
  const index_t worker = LANES > 1 ? group_id() : global_id();
  const index_t channel = worker % channels, block = worker / channels % blocks;
  const index_t group = worker / channels / blocks % s->groups;
  const index_t split = worker / channels / blocks / s->groups;
  if (LANES == 1 && split >= s->splits) return;
  GLOBAL const A_TYPE* const x = a + group_offset(s, &s->a, group) + channel * s->a.outer;
  GLOBAL const B_TYPE* const dy =
      b + group_offset(s, &s->b, group) + block * STRIP_COLUMNS * s->b.outer;

  const index_t height = down.taps.value, width = across.taps.value;
  const index_t per_image = ceil_div(height, STRIP) * width;
  const index_t per_split = ceil_div(s->channels * per_image, s->splits);
  const index_t end = index_min(s->channels * per_image, (split + 1) * per_split);
  TapSums sums[STRIP_COLUMNS] = {{{{0}}}};
  for (index_t strip = split * per_split + local_id() % LANES; strip < end; strip += LANES) {
    const index_t image = strip / per_image, top = strip % per_image / width * STRIP;
    const index_t left = strip % width;
    const index_t first_line = top * DOWN_STRIDE - down.pad;
    const index_t first_input = left * across.dilation - across.pad;
    GLOBAL const A_TYPE* const corner =
        x + (image * s->a.channel + first_line * s->a.spatial[1] + first_input * s->a.spatial[2]);
    real inputs[SPAN][FILTER_WIDTH];
    UNROLL for (int line = 0; line < SPAN; ++line) {
      UNROLL for (int u = 0; u < FILTER_WIDTH; ++u) {
        const bool inside = is_within(first_line + line, down.input) &&
                            is_within(first_input + u * across.stride, across.input);
        const index_t offset = line * s->a.spatial[1] + u * across.stride * s->a.spatial[2];
        inputs[line][u] = WIDEN(A_TYPE, inside ? corner[offset] : 0);
      }
    }
    GLOBAL const B_TYPE* const first =
        dy + (image * s->b.channel + top * s->b.spatial[1] + left * s->b.spatial[2]);
    UNROLL for (int i = 0; i < STRIP; ++i) {
      if (height % STRIP != 0 && top + i >= height) continue;
      UNROLL for (int j = 0; j < STRIP_COLUMNS; ++j) {
        const real gradient = WIDEN(B_TYPE, first[i * s->b.spatial[1] + j * s->b.outer]);
        UNROLL for (int v = 0; v < FILTER_HEIGHT; ++v) {
          UNROLL for (int u = 0; u < FILTER_WIDTH; ++u) {
            sums[j].of[v][u] += inputs[i * DOWN_STRIDE + v * DOWN_DILATION][u] * gradient;
          }
        }
      }
    }
  }

#if LANES > 1
  SHARED TapSums scratch[ALL_REDUCE_SLOTS(1)];
  UNROLL for (int j = 0; j < STRIP_COLUMNS; ++j) {
    sums[j] = sum_over_lanes(sums[j], LANES, 1, scratch);
  }
  if (local_id() > 0) return;
#endif
  const Epilogue own = at_group(s, epilogue, group, split);
  UNROLL for (int tap = 0; tap < FILTER_HEIGHT * FILTER_WIDTH; ++tap) {
    const Coordinates at = {channel, {0, tap / FILTER_WIDTH, tap % FILTER_WIDTH}};
    const Epilogue row = at_output(s, own, at);
    UNROLL for (int j = 0; j < STRIP_COLUMNS; ++j) {
      store(s, row, block * STRIP_COLUMNS + j, sums[j].of[at.at[1]][at.at[2]]);
    }
  }
}
