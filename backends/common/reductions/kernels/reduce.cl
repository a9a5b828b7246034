// The reduce skeleton: one result for each line of x, or a state for each part of each line.
// The views are x and y.

typedef struct {
  State of[LINES];
} States;

FUNCTION States combine_each(States a, const States b) {
  EACH(line, LINES) a.of[line] = combine(a.of[line], b.of[line]);
  return a;
}
DEFINE_ALL_REDUCE(combine_all, States, combine_each)

#if FROM_PARTS
#define FILLER neutral
#define ABSORB(state, element, position) state = combine(state, element)
#else
#define FILLER neutral_element(parameter)
#define ABSORB(state, element, position) \
  state = append(state, state_of(element, position, parameter))
#endif

STREAMING_KERNEL
reduce(BUFFER(const Element, x), BUFFER(Y_TYPE, y), BUFFER(State, parts), const value_t parameter,
       const Sweep sweep) {
  OPEN(const Element, x);
  OPEN(Y_TYPE, y);
  OPEN(State, parts);
  DECLARE_SCRATCH(States, scratch);
  const Seat seat = take_seat(&sweep);
  const State neutral = state_of(neutral_element(parameter), 0, parameter);
  const Element filler = FILLER;
  const Element edge = load_edge(x, &seat, 0, filler);

  States states;
  EACH(line, LINES) states.of[line] = neutral;
  for (index_t slot = seat.first; slot < seat.end; slot += BATCH * seat.run) {
    Vector batch[BATCH];
    EACH(at, BATCH) batch[at] = load_slot(x, &sweep, &seat, 0, slot + at * seat.run, filler);
    EACH(at, BATCH) EACH(lane, LANES) {
      ABSORB(states.of[LINE_OF(lane)], batch[at].lane[lane],
             position_of(&seat, slot + at * seat.run, lane));
    }
  }
#if ROWS
  if (seat.edge >= 0) states.of[0] = combine(states.of[0], state_of(edge, seat.edge, parameter));
#endif
  states = OVER_RUN(combine_all, states, seat, scratch);

  if (!seat.has_line || seat.member > 0) return;
  EACH(line, LINES) {
    if (sweep.parts > 1) {
      parts[(seat.part * sweep.lines + seat.line) * LINES + line] = states.of[line];
    } else {
      const index_t offset = seat.start[1] + line * (sweep.kept.strides[1][0] / LINES);
      y[offset] = result_of(states.of[line], parameter);
    }
  }
}
