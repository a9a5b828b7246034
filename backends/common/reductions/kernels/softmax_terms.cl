// The arithmetic of softmax and its gradient. Both sum a term of each element along a line, and
// then make each result from that sum. The views are the inputs `a` and `b`, and the output.
//
//             a  b       term                 result
//   forward   x  unread  exp(x - max of x)    term / sum
//   BACKWARD  y  dy      y * dy               y * (dy - sum)
//
//   TINY_TERMS  what the results need of subnormal terms: one of the three below
//   X_TYPE, BACKWARD, and the macros of line_tiling.cl

#include "backends/common/dialect/numbers.cl"

typedef X_TYPE Element;
#include "backends/common/reductions/kernels/line_tiling.cl"

#define EXACTLY 0
#define ROUGHLY 1     // bf16 has their range, and few bits.
#define NOT_AT_ALL 2  // As in f16, or in a sum of terms, which is at least 1.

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
FUNCTION real exp_with(real value, real maximum, const int tiny_terms) {
#if HAS_PTX
  // Subnormal results cost exp2 three more instructions. Their square roots are normal numbers.
  if (sizeof(real) == 4 && tiny_terms != EXACTLY) {
    float power = (value - maximum) * (tiny_terms == ROUGHLY ? LOG2_E / 2 : LOG2_E);
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(power));
    return tiny_terms == ROUGHLY ? power * power : power;
  }
#endif
  return sizeof(real) == 4 ? exp2_nonpositive((value - maximum) * LOG2_E) : exp(value - maximum);
}
FUNCTION real exp_below(real value, real maximum) { return exp_with(value, maximum, TINY_TERMS); }

// An element whose term is 0.
FUNCTION Element padding(void) { return NARROW(X_TYPE, BACKWARD ? 0.0f : -float_of(0x7f800000)); }

FUNCTION real maximum_with(real maximum, Element a) { return fmax(maximum, WIDEN(X_TYPE, a)); }

FUNCTION real term_of(Element a, Element b, real maximum) {
  return BACKWARD ? WIDEN(X_TYPE, a) * WIDEN(X_TYPE, b) : exp_below(WIDEN(X_TYPE, a), maximum);
}

// A term that is only summed.
FUNCTION real summand_of(Element a, Element b, real maximum) {
  return BACKWARD ? term_of(a, b, maximum) : exp_with(WIDEN(X_TYPE, a), maximum, NOT_AT_ALL);
}

FUNCTION Reals factors_of(Reals sums) {
  if (!BACKWARD)
    UNROLL_FOR(line, LINES) sums.of[line] = 1 / sums.of[line];
  return sums;
}

FUNCTION Element result_of(Element a, Element b, real term, real factor) {
  return NARROW(X_TYPE, BACKWARD ? WIDEN(X_TYPE, a) * (WIDEN(X_TYPE, b) - factor) : term * factor);
}

FUNCTION Element finished(Element a, Element b, real maximum, real factor) {
  return result_of(a, b, term_of(a, b, maximum), factor);
}

typedef struct {
  Vector a[BATCH], b[BATCH];
} Batch;

FUNCTION Batch load_batch(GLOBAL const Element* a, GLOBAL const Element* b, const WorkItem* item,
                          index_t first) {
  Batch batch;
  load_vectors(a, item, 0, first, padding(), batch.a);
  if (BACKWARD) load_vectors(b, item, 1, first, padding(), batch.b);
  if (!BACKWARD)
    UNROLL_FOR(step, BATCH) batch.b[step] = batch.a[step];
  return batch;
}

// Later uses of the batch widen it anew.
FUNCTION void keep_packed(Batch* batch) {
#if PACKS
  UNROLL_FOR(step, BATCH) {
    KEEP_PACKED(Vector, batch->a[step])
    if (BACKWARD) {
      KEEP_PACKED(Vector, batch->b[step])
    }
  }
#endif
}

FUNCTION Reals maxima_with(Reals maxima, const Batch* batch) {
  UNROLL_FOR(step, BATCH)
    UNROLL_FOR(lane, LANES) {
      maxima.of[LINE_OF(lane)] = maximum_with(maxima.of[LINE_OF(lane)], batch->a[step].lane[lane]);
    }
  return maxima;
}
