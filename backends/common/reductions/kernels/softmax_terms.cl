// softmax and its gradient as one form: a sum of terms along a line, and then a result for each
// element from that sum. The views are the inputs `a` and `b`, and the output.
//
//   BACKWARD  0: a is x and b is not read. 1: a is y and b is dy
//   X_TYPE, IS_F16

#define OUTPUT_VIEW 2
#define LOG2_E 0x1.715476p0f

typedef struct {
  real of[LINES];
} Reals;

FUNCTION Reals all_of(real value) {
  Reals reals;
  EACH(line, LINES) reals.of[line] = value;
  return reals;
}
FUNCTION Reals add_each(Reals a, const Reals b) {
  EACH(line, LINES) a.of[line] += b.of[line];
  return a;
}
// A NaN is passed over here, and spreads through its term.
FUNCTION Reals max_each(Reals a, const Reals b) {
  EACH(line, LINES) a.of[line] = fmax(a.of[line], b.of[line]);
  return a;
}
DEFINE_ALL_REDUCE(add_all, Reals, add_each)
DEFINE_ALL_REDUCE(max_all, Reals, max_each)

// Finite, so that a stretch of -infinity gives terms of 0 rather than NaN.
#define LOWEST_f32 -0x1.fffffep127f
#define LOWEST_f64 -0x1.fffffffffffffp1023
#define NO_PEAK PASTE(LOWEST_, REAL)

#if DEVICE_IS_CPU
// For an exponent that is not positive, within 2 ulp. Unlike a CPU's own, it becomes vector code.
FUNCTION float falling_exp2(float exponent) {
  const float held = exponent < -160 ? -160 : exponent;
  const float shifted = held + 0x1.8p23f;  // Its low bits are the nearest whole number.
  const float f = held - (shifted - 0x1.8p23f);
  const float tail = 0.0096181291f + f * (0.0013333558f + f * (0.0001540353f + f * 1.5252734e-05f));
  const float power = 1 + f * (0.693147181f + f * (0.240226507f + f * (0.0555041087f + f * tail)));
  // In two steps, so that a subnormal result is rounded once.
  return power * float_of((bits_of(shifted) + 127 + 64) << 23) * 0x1p-64f;
}
#else
#define falling_exp2 exp2
#endif

// exp(value - peak). The multiplication rounds no worse than the subtraction has.
FUNCTION real decay(real value, real peak) {
#if HAS_PTX && IS_F16
  // f16 has no use for the subnormal results that cost exp2 three more instructions.
  real power = (value - peak) * LOG2_E;
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(power));
  return power;
#else
  return sizeof(real) == 4 ? falling_exp2((value - peak) * LOG2_E) : exp(value - peak);
#endif
}

// An element whose term is 0.
FUNCTION Element no_term(void) { return NARROW(X_TYPE, BACKWARD ? 0.0f : -float_of(0x7f800000)); }

FUNCTION real peak_with(real peak, Element a) { return fmax(peak, WIDEN(X_TYPE, a)); }

FUNCTION real term_of(Element a, Element b, real peak) {
  return BACKWARD ? WIDEN(X_TYPE, a) * WIDEN(X_TYPE, b) : decay(WIDEN(X_TYPE, a), peak);
}

FUNCTION Reals factors_of(Reals sums) {
  if (!BACKWARD) EACH(line, LINES) sums.of[line] = 1 / sums.of[line];
  return sums;
}

FUNCTION Element result_of(Element a, Element b, real term, real factor) {
  return NARROW(X_TYPE, BACKWARD ? WIDEN(X_TYPE, a) * (WIDEN(X_TYPE, b) - factor) : term * factor);
}

typedef struct {
  Vector a[BATCH], b[BATCH];
} Batch;

FUNCTION Batch load_batch(GLOBAL const Element* a, GLOBAL const Element* b, const Sweep* sweep,
                          const Seat* seat, index_t first) {
  Batch batch;
  EACH(at, BATCH) {
    const index_t slot = first + at * seat->run;
    batch.a[at] = load_slot(a, sweep, seat, 0, slot, no_term());
    batch.b[at] = BACKWARD ? load_slot(b, sweep, seat, 1, slot, no_term()) : batch.a[at];
  }
  return batch;
}

FUNCTION Reals peaks_with(Reals peaks, const Batch* batch) {
  EACH(at, BATCH) EACH(lane, LANES) {
    peaks.of[LINE_OF(lane)] = peak_with(peaks.of[LINE_OF(lane)], batch->a[at].lane[lane]);
  }
  return peaks;
}
