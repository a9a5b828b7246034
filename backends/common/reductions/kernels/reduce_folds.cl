// What each reduction keeps of the elements that it has seen, for reduce.cl.
//
//   X_TYPE, Y_TYPE
//   VALUE     what elements are widened to: REAL, i32 or i64
//   IS_FLOAT
//   SUMS      1 for a sum, which is divided by `parameter`. Else the greatest element is wanted if
//             `parameter` is 1, and the least if it is -1
//   LOCATES   1 if that element's position is the result

#include "backends/common/dialect/numbers.cl"

typedef VALUE value_t;

typedef struct {
  value_t value;
#if LOCATES
  LAST_INDEX(position, value_t);
#endif
} State;

#if SUMS

FUNCTION X_TYPE neutral_element(value_t parameter) { return 0; }

FUNCTION State state_of(X_TYPE element, index_t position, value_t parameter) {
  const State state = {WIDEN(X_TYPE, element)};
  return state;
}

FUNCTION State combine(State a, const State b) {
  a.value = IS_FLOAT ? a.value + b.value : (value_t)((u64)a.value + (u64)b.value);
  return a;
}
#define append combine

FUNCTION Y_TYPE result_of(const State state, value_t divisor) {
#if IS_FLOAT
  return NARROW(Y_TYPE, divisor == 1 ? state.value : state.value / divisor);
#else
  return (Y_TYPE)(divisor == 1 ? state.value : state.value / divisor - (state.value % divisor < 0));
#endif
}

#else

// The least element is the greatest once the order is reversed, which this does exactly.
#if IS_FLOAT
#define LOWEST ((value_t)-float_of(0x7f800000))
FUNCTION value_t oriented(value_t value, value_t sense) { return value * sense; }
#else
#define LOWEST ((value_t)((u64)1 << (8 * sizeof(value_t) - 1)))
FUNCTION value_t oriented(value_t value, value_t sense) { return value ^ sense >> 1; }
#endif

// It stands at position 0, where it wins only if every element ties with it.
FUNCTION X_TYPE neutral_element(value_t sense) { return NARROW(X_TYPE, oriented(LOWEST, sense)); }

FUNCTION State state_of(X_TYPE element, index_t position, value_t sense) {
  State state = {oriented(WIDEN(X_TYPE, element), sense)};
#if LOCATES
  state.position = position;
#endif
  return state;
}

// NaN beats everything but NaN.
FUNCTION bool beats(const State a, const State b) {
  return !(a.value <= b.value) & (b.value == b.value);
}

// `later` comes from a higher position, so it loses a tie.
FUNCTION State append(const State earlier, const State later) {
  return beats(later, earlier) ? later : earlier;
}

#if LOCATES
FUNCTION State combine(const State a, const State b) {
  return (a.position <= b.position ? beats(b, a) : !beats(a, b)) ? b : a;
}
FUNCTION Y_TYPE result_of(const State state, value_t sense) { return state.position; }
#else
#define combine append
FUNCTION Y_TYPE result_of(const State state, value_t sense) {
  return NARROW(Y_TYPE, oriented(state.value, sense));
}
#endif

#endif
