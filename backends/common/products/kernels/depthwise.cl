// A depthwise convolution or data gradient, channels last. Its CONSTANT_SHAPE has one group, with a
// column for each channel. The weights and the sums of the live rows stay in registers.
// depthwise_strips.cl lists what the host defines.

#include "backends/common/products/kernels/depthwise_strips.cl"

RESIDENT_KERNEL(GROUP_SIZE, RESIDENTS) depthwise(CONTRACTION_PARAMETERS) {
  OPEN_CONTRACTION;
  const index_t item = global_id();
  if (item >= STRIPS * (CHANNELS / LANES)) return;
  const index_t channel = item % (CHANNELS / LANES) * LANES;
  const Strip strip = strip_at(item / (CHANNELS / LANES));

  Lines coming[AHEAD];
  UNROLL for (int slot = 0; slot < AHEAD; ++slot) {
    load_lines(&coming[slot], s, a + channel, strip, slot);
  }
  real weights[DOWN_TAPS][ACROSS_TAPS][LANES];
  UNROLL for (int tap = 0; tap < DOWN_TAPS * ACROSS_TAPS; ++tap) {
    const int v = tap / ACROSS_TAPS, u = tap % ACROSS_TAPS;
    GLOBAL const B_TYPE* const first =
        b + (channel * s->b.outer + v * s->b.spatial[1] + u * s->b.spatial[2]);
    UNROLL for (int lane = 0; lane < LANES; ++lane) {
      weights[v][u][lane] = WIDEN(B_TYPE, first[lane * s->b.outer]);
    }
  }

  real sums[LIVE_ROWS][WIDTH][LANES] = {{{0}}};  // By age.
  _Pragma("unroll 1") for (index_t round = 0; round < STEPS; round += AHEAD) {
    UNROLL for (int slot = 0; slot < AHEAD; ++slot) {
      Inputs inputs;
      take_lines(&inputs, &coming[slot], s, a + channel, strip, round + slot);
      UNROLL for (int cell = 0; cell < WIDTH * LANES; ++cell) {
        const int i = cell / LANES, lane = cell % LANES;
        UNROLL for (int age = LIVE_ROWS - 1; age >= 0; --age) {
          real sum = age == 0 ? 0 : sums[age - 1][i][lane];
          UNROLL for (int line = 0; line < DOWN_STRIDE; ++line) {
            const int v = tap_down(line, age);
            if (v < 0) continue;
            UNROLL for (int u = 0; u < ACROSS_TAPS; ++u) {
              const int at = i * ACROSS_STRIDE + u * ACROSS_DILATION;
              sum += inputs.at[line][at][lane] * weights[v][u][lane];
            }
          }
          sums[age][i][lane] = sum;
        }
      }

      const index_t row = round + slot - (LIVE_ROWS - 1);
      UNROLL for (int i = 0; i < WIDTH; ++i) {
        if (!has_output(strip, row, i)) continue;
        const Coordinates output = {strip.image, {0, strip.top + row, strip.left + i}};
        store_run(s, epilogue, at_output(s, epilogue, output), 0, channel, sums[LIVE_ROWS - 1][i]);
      }
    }
  }
}
