// What both depthwise kernels share. A work-item has LANES adjacent channels, and walks down a
// strip of HEIGHT x WIDTH outputs, a row a step. Each step brings DOWN_STRIDE new lines of the
// input, which meet the last LIVE_ROWS rows, so the item loads and widens each input once.
//
//   IMAGES, CHANNELS, IMAGE_STRIDE  of the input
//   DOWN_*, ACROSS_*                the convolution's OUTPUTS, TAPS, INPUT, STRIDE, DILATION, PAD
//   AHEAD                           how many steps before its use a line is loaded
//   RESIDENTS                       work-groups that must fit on a compute unit

#include "backends/common/products/kernels/epilogue.cl"

#define LIVE_ROWS ((DOWN_TAPS - 1) * DOWN_DILATION / DOWN_STRIDE + 1)
#define STEPS (HEIGHT + LIVE_ROWS - 1)
#define SPAN ((WIDTH - 1) * ACROSS_STRIDE + (ACROSS_TAPS - 1) * ACROSS_DILATION + 1)
#define STRIPS_DOWN ((DOWN_OUTPUTS + HEIGHT - 1) / HEIGHT)
#define STRIPS_ACROSS ((ACROSS_OUTPUTS + WIDTH - 1) / WIDTH)
#define STRIPS ((index_t)IMAGES * STRIPS_DOWN * STRIPS_ACROSS)

// The tap by which a step's line meets the row that began `age` steps ago, or -1.
FUNCTION int tap_down(int line, int age) {
  const int reach = age * DOWN_STRIDE + line;
  return reach % DOWN_DILATION == 0 && reach / DOWN_DILATION < DOWN_TAPS ? reach / DOWN_DILATION
                                                                         : -1;
}

typedef struct {
  index_t image, top, left, rows;
} Strip;

FUNCTION Strip strip_at(index_t number) {
  const index_t top = number / STRIPS_ACROSS % STRIPS_DOWN * HEIGHT;
  const Strip strip = {number / STRIPS_ACROSS / STRIPS_DOWN, top, number % STRIPS_ACROSS * WIDTH,
                       DOWN_OUTPUTS % HEIGHT == 0 ? HEIGHT : index_min(HEIGHT, DOWN_OUTPUTS - top)};
  return strip;
}

FUNCTION bool has_output(const Strip strip, index_t row, int column) {
  return is_within(row, strip.rows) &&
         (ACROSS_OUTPUTS % WIDTH == 0 || strip.left + column < ACROSS_OUTPUTS);
}

// Whole words, since a compiler would give each 16-bit lane a register while the load is in flight.
#define PIXEL_BYTES (LANES * sizeof(A_TYPE))
typedef struct __attribute__((aligned(PIXEL_BYTES))) {
#if LANES == 1
  A_TYPE word[1];
#else
  u32 word[PIXEL_BYTES / 4];
#endif
} Pixel;

FUNCTION Pixel load_pixel(GLOBAL const A_TYPE* address, bool exists) {
  Pixel pixel = {{0}};
  if (exists) pixel = LOAD_VECTOR(Pixel, address);
  return pixel;
}

FUNCTION real lane_of(const Pixel pixel, int lane) {
  if (LANES == 1) return WIDEN(A_TYPE, (A_TYPE)pixel.word[0]);
  if (sizeof(A_TYPE) == 4) return float_of(pixel.word[lane]);
  return WIDEN(A_TYPE, (A_TYPE)((u32)pixel.word[lane / 2] >> lane % 2 * 16));
}

typedef struct {
  Pixel at[DOWN_STRIDE][SPAN];
} Lines;

// `x` is at the item's first channel. Padding reads as zero.
FUNCTION void load_lines(Lines* lines, const Shape* s, GLOBAL const A_TYPE* x, const Strip strip,
                         index_t step) {
  const index_t top = (strip.top + step) * DOWN_STRIDE - DOWN_PAD;
  const index_t left = strip.left * ACROSS_STRIDE - ACROSS_PAD;
  x += strip.image * IMAGE_STRIDE + top * s->a.spatial[1] + left * s->a.spatial[2];
  UNROLL for (int line = 0; line < DOWN_STRIDE; ++line) {
    const bool is_wanted = step < STEPS && is_within(top + line, DOWN_INPUT);
    UNROLL for (int at = 0; at < SPAN; ++at) {
      lines->at[line][at] = load_pixel(x + line * s->a.spatial[1] + at * s->a.spatial[2],
                                       is_wanted && is_within(left + at, ACROSS_INPUT));
    }
  }
}

typedef struct {
  real at[DOWN_STRIDE][SPAN][LANES];
} Inputs;

// Widens the lines that were loaded for `step`, and starts to load those of a later step over them.
FUNCTION void take_lines(Inputs* inputs, Lines* lines, const Shape* s, GLOBAL const A_TYPE* x,
                         const Strip strip, index_t step) {
  UNROLL for (int line = 0; line < DOWN_STRIDE; ++line) {
    UNROLL for (int cell = 0; cell < SPAN * LANES; ++cell) {
      const int at = cell / LANES, lane = cell % LANES;
      inputs->at[line][at][lane] = lane_of(lines->at[line][at], lane);
    }
  }
  load_lines(lines, s, x, strip, step + AHEAD);
}
