// The skeleton of every fused expression. A team of work-items makes one pass over its row for each
// link in the chain of reductions, and a last one that stores. A map is a single row in many parts.
//
//   OPERANDS(X)  X(name, type)
//   PASSES       PASS(0) PASS(1) ...; pass n has these statements of expr_steps.cl:
//     ROW_n        once for the row
//     FETCH_n      loads, which are issued for all of an item's vectors before any is used
//     ELEMENT_n    the rest, for one vector after another
//     TOTALS_n(X)  X(value) for each reduction that the pass completes
//   STEPS        vectors that an item takes at a time; those of a whole team are a block
//   HELD         1 if a team has just one block, whose values then outlive a pass
//   FIXED_TEAM   the size of a team, or 0 if that is an argument
//   TEAMS        0 if there is nothing for a team to merge
//   GROUP_SIZE, RESIDENT_GROUPS (to leave registers for, or 0), ARGUMENTS_IN_MEMORY
//
// All stores are in the last pass, after every load of the same element and every barrier. That is
// what lets an output take an input's place.

#define POSITION(step) ((block * STEPS + (step)) * team + member)

#define FOR_STEPS(statements, all_are_full)                                          \
  UNROLL for (int step = 0; step < STEPS; ++step) {                                  \
    if (all_are_full || POSITION(step) < vectors) {                                  \
      const Place here = place_in_row(arguments, row, POSITION(step), all_are_full); \
      const bool may_store = true;                                                   \
      statements()                                                                   \
    }                                                                                \
  }

// Loads that have checks between them wait for one another, so a full block is fetched with none.
#if STEPS > 1
#define FETCH(statements)                   \
  if (POSITION(STEPS - 1) < full_vectors) { \
    FOR_STEPS(statements, true)             \
  } else {                                  \
    FOR_STEPS(statements, false)            \
  }
#else
#define FETCH(statements) FOR_STEPS(statements, false)
#endif

// Odd passes go backwards, to start with what is still in the cache.
#define SWEEP(n)                                                                     \
  for (index_t turn = part; HELD || turn < blocks; turn += arguments->parts.value) { \
    const index_t block = HELD || n % 2 == 0 ? turn : blocks - 1 - turn;             \
    FETCH(FETCH_##n)                                                                 \
    FOR_STEPS(ELEMENT_##n, false)                                                    \
    if (HELD) break;                                                                 \
  }

#if TEAMS
#define MERGE_TEAM(value) \
  value##_so_far = value##_of_team(value##_so_far, team, ACROSS ? width : 1, scratch.value);
#else
#define MERGE_TEAM(value)
#endif

#define COMPLETE(value)                                                                       \
  BEFORE_TEAM(value)                                                                          \
  MERGE_TEAM(value)                                                                           \
  AFTER_TEAM(value)                                                                           \
  FOR_LANES(value##_lanes) {                                                                  \
    value[0].lane[lane] = value##_result(value##_so_far.lane[lane], arguments->row_elements); \
  }

#define PASS(n)                                      \
  if (row.lanes > 0) {                               \
    const Place here = row;                          \
    const int step = 0;                              \
    const bool may_store = member == 0 && part == 0; \
    ROW_##n()                                        \
  }                                                  \
  SWEEP(n)                                           \
  TOTALS_##n(COMPLETE)

#define OPERAND_PARAMETER(name, type) BUFFER(type, name),
#define OPEN_OPERAND(name, type) OPEN(type, name);
#define DECLARE_VALUE(value, type, steps, lanes) value##_vector value[steps];
#define DECLARE_SCRATCH(value, op, type) value##_totals value[ALL_REDUCE_SLOTS(ACROSS ? 32 : 1)];
#define START_TOTALS(value, op, type) \
  value##_totals value##_so_far;      \
  FOR_LANES(value##_lanes) value##_so_far.lane[lane] = value##_start();

#if RESIDENT_GROUPS
KERNEL(GROUP_SIZE, RESIDENT_GROUPS)
#else
KERNEL(GROUP_SIZE)
#endif
#if SHARING == IN_CLUSTER
__cluster_dims__(CLUSTER, 1, 1)
#endif
    expr(OPERANDS(OPERAND_PARAMETER) BUFFER(Fault, fault), BUFFER(Partial, partials),
#if ARGUMENTS_IN_MEMORY
         BUFFER(const Arguments, stored)) {
  OPEN(const Arguments, stored);
  const Arguments given = *stored;
#else
     const Arguments given) {
#endif
  const Arguments* const arguments = &given;
  OPERANDS(OPEN_OPERAND)
  OPEN(Fault, fault);
  OPEN(Partial, partials);
#if TEAMS
  SHARED union { REDUCTIONS(DECLARE_SCRATCH) } scratch;
#endif
#if SHARING == IN_CLUSTER
  announce_to_cluster();
  bool peers_have_started = false;
#endif

  // Neighbouring items take neighbouring vectors, be they of one row or of several.
  const int team = FIXED_TEAM ? FIXED_TEAM : arguments->team;
  const int width = FIXED_TEAM ? GROUP_SIZE / team : arguments->width;
  const u32 item = local_id(), run = ACROSS ? width : team;
  const int inner = item & (run - 1);
  const int outer = FIXED_TEAM ? item / run : item >> arguments->inner_bits;
  const int member = ACROSS ? outer : inner, slot = ACROSS ? inner : outer;
  index_t strip = group_id();
  const index_t part = REDUCES ? take_digit(&strip, arguments->parts) : strip;
  const index_t row_number = REDUCES ? strip * width + slot : 0;

  // An item past the last row has no vectors, but still meets every barrier.
  const Place row = place_of_row(arguments, row_number);
  const index_t vectors = row.lanes > 0 ? arguments->row_vectors : 0;
  const index_t full_vectors = row.lanes == LANES ? arguments->full_vectors : 0;
  const index_t blocks = steps_to_cover(vectors, STEPS * team);

  VALUES(DECLARE_VALUE)
  REDUCTIONS(START_TOTALS)
  PASSES
}
