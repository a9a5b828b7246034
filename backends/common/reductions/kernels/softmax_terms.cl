// The arithmetic of softmax and its gradient. Both sum a term of each element along a line, and
// then make each result from that sum. The views are the inputs `a` and `b`, and the output.
//
//             a  b       term                 result
//   forward   x  unread  exp(x - max of x)    term / sum
//   BACKWARD  y  dy      y * dy               y * (dy - sum)
//
//   DROPS_TINY_TERMS  1 if subnormal terms cannot show in any result, as in f16
//   X_TYPE, BACKWARD, and the macros of line_tiling.cl

#include "backends/common/dialect/numbers.cl"

typedef X_TYPE Element;
#include "backends/common/reductions/kernels/line_tiling.cl"

#define OUTPUT_VIEW 2
#define LOG2_E 0x1.715476p0f

typedef struct {
  real of[LINES];
} Reals;

FUNCTION Reals all_of(real value) {
  Reals reals;
  UNROLL_FOR(line, LINES) reals.of[line] = value;
  return reals;
}
FUNCTION Reals add_each(Reals a, const Reals b) {
  UNROLL_FOR(line, LINES) a.of[line] += b.of[line];
  return a;
}
// A NaN is passed over here, and spreads through its term.
FUNCTION Reals max_each(Reals a, const Reals b) {
  UNROLL_FOR(line, LINES) a.of[line] = fmax(a.of[line], b.of[line]);
  return a;
}
DEFINE_ALL_REDUCE(team_sum, Reals, add_each)
DEFINE_ALL_REDUCE(team_max, Reals, max_each)

// Finite, so that a stretch of -infinity gives terms of 0 rather than NaN.
#define LOWEST_f32 -0x1.fffffep127f
#define LOWEST_f64 -0x1.fffffffffffffp1023
#define NO_MAXIMUM PASTE(LOWEST_, REAL)

#if DEVICE_IS_CPU
// For an exponent that is not positive, within 2 ulp. Unlike a CPU's own, it becomes vector code.
FUNCTION float exp2_nonpositive(float exponent) {
  const float held = exponent < -160 ? -160 : exponent;
  const float shifted = held + 0x1.8p23f;  // Its low bits are the nearest whole number.
  const float f = held - (shifted - 0x1.8p23f);
  const float tail = 0.0096181291f + f * (0.0013333558f + f * (0.0001540353f + f * 1.5252734e-05f));
  const float power = 1 + f * (0.693147181f + f * (0.240226507f + f * (0.0555041087f + f * tail)));
  // In two steps, so that a subnormal result is rounded once.
  return power * float_of((bits_of(shifted) + 127 + 64) << 23) * 0x1p-64f;
}
#else
#define exp2_nonpositive exp2
#endif

// exp(value - maximum). The multiplication rounds no worse than the subtraction has.
FUNCTION real exp_below(real value, real maximum) {
#if HAS_PTX && DROPS_TINY_TERMS
  // Subnormal results would cost exp2 three more instructions.
  real power = (value - maximum) * LOG2_E;
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(power));
  return power;
#else
  return sizeof(real) == 4 ? exp2_nonpositive((value - maximum) * LOG2_E) : exp(value - maximum);
#endif
}

// An element whose term is 0.
FUNCTION Element padding(void) { return NARROW(X_TYPE, BACKWARD ? 0.0f : -float_of(0x7f800000)); }

FUNCTION real maximum_with(real maximum, Element a) { return fmax(maximum, WIDEN(X_TYPE, a)); }

FUNCTION real term_of(Element a, Element b, real maximum) {
  return BACKWARD ? WIDEN(X_TYPE, a) * WIDEN(X_TYPE, b) : exp_below(WIDEN(X_TYPE, a), maximum);
}

FUNCTION Reals factors_of(Reals sums) {
  if (!BACKWARD)
    UNROLL_FOR(line, LINES) sums.of[line] = 1 / sums.of[line];
  return sums;
}

FUNCTION Element result_of(Element a, Element b, real term, real factor) {
  return NARROW(X_TYPE, BACKWARD ? WIDEN(X_TYPE, a) * (WIDEN(X_TYPE, b) - factor) : term * factor);
}

typedef struct {
  Vector a[BATCH], b[BATCH];
} Batch;

FUNCTION Batch load_batch(GLOBAL const Element* a, GLOBAL const Element* b, const WorkItem* item,
                          index_t first) {
  Batch batch;
  UNROLL_FOR(step, BATCH) {
    const index_t at = first + step * item->team;
    batch.a[step] = load_vector(a, item, 0, at, padding());
    batch.b[step] = BACKWARD ? load_vector(b, item, 1, at, padding()) : batch.a[step];
  }
  return batch;
}

FUNCTION Vector still_packed(const Vector lanes) {
  union {
    Vector lanes;
    Packed packed;
  } vector = {lanes};
#if PACKS
  UNROLL_FOR(word, sizeof(Packed) / 4) KEEP_PACKED(vector.packed.lane[word]);
#endif
  return vector.lanes;
}

// Later uses of the batch widen it anew.
FUNCTION void keep_packed(Batch* batch) {
  UNROLL_FOR(step, BATCH) {
    batch->a[step] = still_packed(batch->a[step]);
    if (BACKWARD) batch->b[step] = still_packed(batch->b[step]);
  }
}

FUNCTION Reals maxima_with(Reals maxima, const Batch* batch) {
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      maxima.of[LINE_OF(lane)] = maximum_with(maxima.of[LINE_OF(lane)], batch->a[step].lane[lane]);
    }
  return maxima;
}
