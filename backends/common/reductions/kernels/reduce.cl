// Sums, means, extremes and their positions: one result for each line of x. A line in several parts
// takes two launches, and the first leaves a State for each part. The views are x and y.
//
//   FROM_PARTS     1 in the second launch, whose x is those states
//   PACKS_RESULTS  1 if those of an item's lines are an aligned vector of y
//   and the macros of reduce_folds.cl and line_tiling.cl

#include "backends/common/reductions/kernels/reduce_folds.cl"

#if FROM_PARTS
typedef State Element;
#define FILLER neutral
#define ABSORB(state, element, position) state = combine(state, element)
#else
typedef X_TYPE Element;
#define FILLER neutral_element(parameter)
#define ABSORB(state, element, position) \
  state = append(state, state_of(element, position, parameter))
#endif
#include "backends/common/reductions/kernels/line_tiling.cl"

typedef struct {
  State of[LINES];
} States;

FUNCTION States combine_each(States a, const States b) {
  UNROLL_FOR(line, LINES) a.of[line] = combine(a.of[line], b.of[line]);
  return a;
}
DEFINE_ALL_REDUCE(combine_in_team, States, combine_each)

DECLARE_VECTOR(Results, Y_TYPE, LINES)

STREAMING_KERNEL
reduce(BUFFER(const Element, x), BUFFER(Y_TYPE, y), BUFFER(State, parts), const value_t parameter,
       TILING_PARAMETERS) {
  OPEN(const Element, x);
  OPEN(Y_TYPE, y);
  OPEN(State, parts);
  DECLARE_SCRATCH(States, scratch);
  const WorkItem item = work_item(&tiling, &kept, &along);
  const State neutral = state_of(neutral_element(parameter), 0, parameter);
  const Element filler = FILLER;
  const Element edge = load_edge(x, &item, 0, filler);

  States states;
  UNROLL_FOR(line, LINES) states.of[line] = neutral;
  for (index_t at = item.first; at < item.end; at += BATCH * item.team) {
    Vector batch[BATCH];
    UNROLL_FOR(step, BATCH) batch[step] = load_vector(x, &item, 0, at + step * item.team, filler);
    UNROLL_FOR(step, BATCH)
      UNROLL_FOR(lane, LANES) {
        ABSORB(states.of[LINE_OF(lane)], batch[step].lane[lane],
               position_of(&item, at + step * item.team, lane));
      }
  }
#if ROWS
  if (item.edge >= 0) states.of[0] = combine(states.of[0], state_of(edge, item.edge, parameter));
#endif
  states = combine_in_team(states, item.team, item.width, scratch);

  if (!item.has_line || item.member > 0) return;
  if (tiling.parts > 1) {
    UNROLL_FOR(line, LINES)
      parts[(item.part * tiling.lines + item.line) * LINES + line] = states.of[line];
    return;
  }
  Results results;
  UNROLL_FOR(line, LINES) {
    results.lane[line] = result_of(states.of[line], parameter);
    if (!PACKS_RESULTS) y[line_start(&item, 1, line)] = results.lane[line];
  }
  if (PACKS_RESULTS) STORE_VECTOR(Results, y + item.start[1], results);
}
