// A depthwise filter's gradient, channels last. Its CONSTANT_SHAPE has one group, with a column for
// each channel. The sums of every tap and the live rows of dy stay in registers.
//
//   VECTORS, SHARERS  a work-group has SHARERS items on strips of their own for each of VECTORS
//                     sets of LANES channels, and adds up their sums at the end
//   and those of depthwise_strips.cl

#include "backends/common/products/kernels/depthwise_strips.cl"

#define BLOCKS ((CHANNELS / LANES + VECTORS - 1) / VECTORS)

typedef struct {
  real of[DOWN_TAPS][ACROSS_TAPS][LANES];
} TapSums;

typedef struct {
  Pixel at[WIDTH];
} Row;

FUNCTION void load_row(Row* row, const Shape* s, GLOBAL const B_TYPE* dy, const Strip strip,
                       index_t step) {
  dy += strip.image * s->b.channel + (strip.top + step) * s->b.spatial[1] +
        strip.left * s->b.spatial[2];
  UNROLL for (int i = 0; i < WIDTH; ++i) {
    row->at[i] = load_pixel(dy + i * s->b.spatial[2], has_output(strip, step, i));
  }
}

FUNCTION void add_products(TapSums* sums, const Inputs* inputs, int age, int i,
                           const real* gradient) {
  UNROLL for (int line = 0; line < DOWN_STRIDE; ++line) {
    const int v = tap_down(line, age);
    if (v < 0) continue;
    UNROLL for (int u = 0; u < ACROSS_TAPS; ++u) {
      const int at = i * ACROSS_STRIDE + u * ACROSS_DILATION;
      UNROLL for (int lane = 0; lane < LANES; ++lane) {
        sums->of[v][u][lane] += inputs->at[line][at][lane] * gradient[lane];
      }
    }
  }
}

FUNCTION void add_strip(TapSums* sums, const Shape* s, GLOBAL const A_TYPE* x,
                        GLOBAL const B_TYPE* dy, const Strip strip) {
  Lines lines[AHEAD];
  Row rows[AHEAD];
  UNROLL for (int slot = 0; slot < AHEAD; ++slot) {
    load_lines(&lines[slot], s, x, strip, slot);
    load_row(&rows[slot], s, dy, strip, slot);
  }
  real gradients[LIVE_ROWS][WIDTH][LANES] = {{{0}}};  // By age.
  _Pragma("unroll 1") for (index_t round = 0; round < STEPS; round += AHEAD) {
    UNROLL for (int slot = 0; slot < AHEAD; ++slot) {
      const index_t step = round + slot;
      Inputs inputs;
      take_lines(&inputs, &lines[slot], s, x, strip, step);
      UNROLL for (int cell = 0; cell < WIDTH * LANES; ++cell) {
        const int i = cell / LANES, lane = cell % LANES;
        UNROLL for (int age = LIVE_ROWS - 1; age > 0; --age) {
          gradients[age][i][lane] = gradients[age - 1][i][lane];
        }
        gradients[0][i][lane] = lane_of(rows[slot].at[i], lane);
      }
      load_row(&rows[slot], s, dy, strip, step + AHEAD);

      UNROLL for (int age = 0; age < LIVE_ROWS; ++age) {
        UNROLL for (int i = 0; i < WIDTH; ++i) {
          // Zeros would not do for a missing output: x may be infinite.
          if (has_output(strip, step - age, i)) {
            add_products(sums, &inputs, age, i, gradients[age][i]);
          }
        }
      }
    }
  }
}

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) depthwise_gradient(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const int vector = local_id() % VECTORS, sharer = local_id() / VECTORS;
  const index_t first_channel = (index_t)(group_id() % BLOCKS) * VECTORS * LANES;
  const index_t split = group_id() / BLOCKS, channel = first_channel + vector * LANES;

  TapSums sums = {{{{0}}}};
  const index_t strips = channel < CHANNELS ? STRIPS : 0;
  for (index_t strip = split * SHARERS + sharer; strip < strips; strip += s->splits * SHARERS) {
    add_strip(&sums, s, a + channel, b + channel, strip_at(strip));
  }

  // A line of taps at a time, which keeps the shared memory small.
  SHARED real shares[ACROSS_TAPS][SHARERS][VECTORS * LANES];
  const Epilogue own = at_group(s, epilogue, 0, split);
  UNROLL for (int v = 0; v < DOWN_TAPS; ++v) {
    UNROLL for (int u = 0; u < ACROSS_TAPS; ++u) {
      UNROLL for (int lane = 0; lane < LANES; ++lane) {
        shares[u][sharer][vector * LANES + lane] = sums.of[v][u][lane];
      }
    }
    sync_group();
    for (int cell = local_id(); cell < ACROSS_TAPS * VECTORS * LANES; cell += GROUP_SIZE) {
      const int u = cell / (VECTORS * LANES), column = cell % (VECTORS * LANES);
      real total = 0;
      for (int other = 0; other < SHARERS; ++other) total += shares[u][other][column];
      const Coordinates tap = {0, {0, v, u}};
      if (first_channel + column < CHANNELS) {
        store(s, at_output(s, own, tap), first_channel + column, total);
      }
    }
    sync_group();
  }
}
