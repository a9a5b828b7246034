// The kernel of every fused expression and every elementwise op. A team of work-items makes one
// pass over its row for each link in the chain of reductions, and a last one that stores. The host
// writes the statements of each pass. For y = x - reduce_max(x, 1), on rows that fit in registers:
//
//   <loads>       if (pass == 0) { LOAD(v0, 0, 1, operand0) }
//   <per_vector>  if (pass == 0) { REDUCE(v1, AT(v0), 0) }
//                 if (pass == 1) { LET(v2, real_sub(AT(v0), AT(v1))) STORE(v3, ..., AT(v2)) }
//   <finish>      if (pass == 0) { FINISH(v1) }
//
// All stores are in the last pass, after every load of the same element and every barrier. That is
// what lets an output take an input's place.
//
//   STEPS                vectors that an item takes at a time; those of a whole team are a block
//   HELD                 1 if a team has just one block, whose values then outlive a pass
//   INTEGERS, REALS      the counts of the formula's constants
//   RESIDENT_GROUPS      to leave registers for, or 0
//   ARGUMENTS_IN_MEMORY  1 if they are too large to pass by value
//   and the macros of expr_cursor.cl and expr_parts.cl

#include "backends/common/expr/kernels/expr_parts.cl"
#include "backends/common/expr/kernels/expr_steps.cl"
#include "backends/common/expr/kernels/expr_totals.cl"

// Three lists: BUFFERS(X) has X(name, type), VALUES(X) has X(value, type, steps, lanes), and
// REDUCTIONS(X) has X(value, op, type). With TURNS, TURNED(X) has X(value, type, view, run,
// operand) for the loads that pass through shared memory.
#include <lists>

VALUES(DEFINE_VALUE)
REDUCTIONS(DEFINE_TOTALS)
typedef struct {
  i64 at[INTEGERS];
} Integers;
typedef struct {
  real at[REALS];
} Reals;

#define BUFFER_FIELD(name, type) GLOBAL type* name;
#define VALUE_FIELD(value, type, steps, lanes) value##_vector* value;
#define TOTALS_FIELD(value, op, type) value##_totals* value##_so_far;
#define PARTIAL_FIELD(value, op, type) value##_totals value;
#define SCRATCH_FIELD(value, op, type) value##_totals value[ALL_REDUCE_SLOTS(ACROSS ? 32 : 1)];
#if REDUCES
typedef struct {
  REDUCTIONS(PARTIAL_FIELD)
} Partial;
typedef union {
  REDUCTIONS(SCRATCH_FIELD)
} Scratch;
#endif

#if TURNS
#include "backends/common/expr/kernels/expr_patches.cl"
TURNED(DEFINE_RUN)
typedef struct {
  TURNED(STAGE_FIELD)
  u32 spare;  // The list is empty if only stores or lookups are transposed.
} Stage;
#endif

// All that the statements name. It only points to the values, so that a compiler decides for each
// whether it can stay in registers.
typedef struct {
  const Integers* integers;
  const Reals* reals;
  BUFFERS(BUFFER_FIELD)
  VALUES(VALUE_FIELD)
  REDUCTIONS(TOTALS_FIELD)
#if TEAMS
  SHARED_POINTER Scratch* scratch;
#endif
  Cluster cluster;
#if TURNS
  SHARED_POINTER Stage* stage;
#endif
} State;

FUNCTION void run_per_row(const int pass, const WorkItem* item, State* state) {
  const Cursor here = item->row;
  const int step = 0;
  const bool may_store = item->member == 0 && item->part == 0 && here.lanes > 0;
#include <per_row>
}

FUNCTION void run_loads(const int pass, const WorkItem* item, State* state, const int step,
                        const Cursor here){
#include <loads>
}

FUNCTION void run_prefetches(const State* state, const Cursor here){
#include <prefetches>
}

// A vector that is not `in_row` is computed, but neither counted nor stored.
FUNCTION void run_per_vector(const int pass, const WorkItem* item, State* state, const int step,
                             const Cursor here, const bool in_row) {
  const bool may_store = in_row && item->row.lanes > 0;
#include <per_vector>
}

// Of the item's vector number `step`, in its row.
#define POSITION(block, step) (((block)*STEPS + (step)) * item->team + item->member)

#if REDUCES && HELD && !RAGGED
// Values that a branch has set take twice the registers, so there is none: an item past the end of
// its row, or past the last row, takes the last vector again.
FUNCTION void run_pass(const int pass, const WorkItem* item, State* state) {
  run_per_row(pass, item, state);
  Cursor cursors[STEPS];
  bool in_row[STEPS];
  UNROLL_FOR(step, STEPS) {
    // The parts take turns, so that only the last step can pass the end.
    const index_t at = (step * CLUSTER + item->part) * item->team + item->member;
    const index_t last = item->shape->row_vectors - 1;
    in_row[step] = step < STEPS - 1 || at <= last;
    cursors[step] = as_full(cursor_at(item, in_row[step] ? at : last));
    run_loads(pass, item, state, step, cursors[step]);
  }
  // The first row brings in what all rows share, or each step would wait for DRAM in its turn.
  if (pass == 0 && item->row_number == 0)
    UNROLL_FOR(step, STEPS) run_prefetches(state, cursors[step]);
  UNROLL_FOR(step, STEPS) run_per_vector(pass, item, state, step, cursors[step], in_row[step]);
#include <finish>
}
#elif REDUCES
FUNCTION void run_pass(const int pass, const WorkItem* item, State* state) {
  // An item past the last row has no vectors, but still meets every barrier.
  const index_t vectors = item->row.lanes > 0 ? item->shape->row_vectors : 0;
  const index_t full_vectors = item->row.lanes == LANES ? item->shape->full_vectors : 0;
  const index_t blocks = ceil_div(vectors, STEPS * item->team);
  if (item->row.lanes > 0) run_per_row(pass, item, state);

  for (index_t turn = item->part; HELD || turn < blocks; turn += item->shape->parts.value) {
    // Odd passes go backwards, to start with what is still in the cache.
    const index_t block = HELD || pass % 2 == 0 ? turn : blocks - 1 - turn;
    // Loads that have checks between them wait for one another, so a full block has none.
    if (STEPS > 1 && POSITION(block, STEPS - 1) < full_vectors) {
      UNROLL_FOR(step, STEPS) {
        run_loads(pass, item, state, step, as_full(cursor_at(item, POSITION(block, step))));
      }
    } else {
      UNROLL_FOR(step, STEPS) {
        const index_t at = POSITION(block, step);
        if (at < vectors) run_loads(pass, item, state, step, cursor_at(item, at));
      }
    }
    UNROLL_FOR(step, STEPS) {
      const index_t at = POSITION(block, step);
      if (at < vectors) run_per_vector(pass, item, state, step, cursor_at(item, at), true);
    }
    if (HELD) break;
  }
#include <finish>
}
#elif TURNS
FUNCTION void run_patch(const int pass, const WorkItem* item, State* state, Patch patch,
                        const bool is_whole) {
  patch.is_whole = is_whole;
  TURNED(FETCH_RUNS)
  Cursor cursors[STEPS];
  UNROLL_FOR(step, STEPS) {
    cursors[step] = cursor_in(&patch, item, ACROSS_AT(step), DOWN_AT(step), LANES, 1);
    run_loads(pass, item, state, step, cursors[step]);
  }
#if HAS_PTX
  sync_group();  // Or ptxas, to save registers, waits for some loads before it starts the others.
#endif
  TURNED(STAGE_RUNS)
  sync_group();
  UNROLL_FOR(step, STEPS) {
    TURNED(LOAD_STAGED)
    const bool in_row = is_whole || (ACROSS_AT(step) < patch.width && DOWN_AT(step) < patch.height);
    run_per_vector(pass, item, state, step, cursors[step], in_row);
  }
}

FUNCTION void run_pass(const int pass, const WorkItem* item, State* state) {
  const Patch patch = patch_of(item);
  run_per_row(pass, item, state);
  // A CPU's compiler is slow on barriers in branches.
  if (!DEVICE_IS_CPU && patch.width == PATCH_WIDTH && patch.height == PATCH_HEIGHT) {
    run_patch(pass, item, state, patch, true);
  } else {
    run_patch(pass, item, state, patch, false);
  }
}
#else
// A map has one pass, over one block. Full vectors take a path with no checks at all.
FUNCTION void run_pass(const int pass, const WorkItem* item, State* state) {
  const index_t vectors = item->shape->row_vectors;
  if (POSITION(item->part, 0) >= vectors) return;
  run_per_row(pass, item, state);
  Cursor cursors[STEPS];
  bool are_full = POSITION(item->part, STEPS - 1) < vectors;
  UNROLL_FOR(step, STEPS) {
    cursors[step] = cursor_at(item, POSITION(item->part, step));
    are_full &= cursors[step].lanes == LANES;
  }
  if (STEPS * LANES == 1 || are_full) {
    UNROLL_FOR(step, STEPS) run_loads(pass, item, state, step, as_full(cursors[step]));
    UNROLL_FOR(step, STEPS) run_per_vector(pass, item, state, step, as_full(cursors[step]), true);
    return;
  }
  _Pragma("unroll 1") for (int step = 0; step < STEPS; ++step) {
    if (POSITION(item->part, step) >= vectors) break;
    const Cursor here = cursor_at(item, POSITION(item->part, step));
    run_loads(pass, item, state, 0, here);
    run_per_vector(pass, item, state, 0, here, true);
  }
}
#endif

#if ARGUMENTS_IN_MEMORY
#define ARGUMENT(type, name) BUFFER(const type, name##_in_memory)
#define OPEN_ARGUMENT(type, name)     \
  OPEN(const type, name##_in_memory); \
  const type name = STRUCT_AT(name##_in_memory)
#else
#define ARGUMENT(type, name) const type name
#define OPEN_ARGUMENT(type, name)
#endif
#define BUFFER_PARAMETER(name, type) BUFFER(type, name),
#define OPEN_BUFFER(name, type) \
  OPEN(type, name);             \
  state.name = name;
#define DECLARE_VALUE(value, type, steps, lanes) \
  value##_vector value[steps];                   \
  state.value = value;
#define DECLARE_TOTALS(value, op, type)                                        \
  value##_totals value##_so_far;                                               \
  UNROLL_FOR(lane, value##_lanes) value##_so_far.lane[lane] = value##_start(); \
  state.value##_so_far = &value##_so_far;

// clang-format off
#if RESIDENT_GROUPS
KERNEL(GROUP_SIZE, RESIDENT_GROUPS)
#else
KERNEL(GROUP_SIZE)
#endif
CLUSTER_SHAPE
expr(BUFFERS(BUFFER_PARAMETER) const ExprShape shape,
     ARGUMENT(KeptAxes, kept), ARGUMENT(SweptAxes, swept),
     ARGUMENT(Integers, integers), ARGUMENT(Reals, reals)) {
  // clang-format on
  State state;
  BUFFERS(OPEN_BUFFER)
  OPEN_ARGUMENT(KeptAxes, kept);
  OPEN_ARGUMENT(SweptAxes, swept);
  OPEN_ARGUMENT(Integers, integers);
  OPEN_ARGUMENT(Reals, reals);
  state.integers = &integers;
  state.reals = &reals;
#if TURNS
  SHARED Stage stage;
  state.stage = &stage;
#endif
#if TEAMS
  SHARED Scratch scratch;
  state.scratch = &scratch;
#endif
  state.cluster = join_cluster();
  const WorkItem item = work_item(&shape, &kept, &swept);
  VALUES(DECLARE_VALUE)
  REDUCTIONS(DECLARE_TOTALS)

  // run_pass(0, &item, &state), and so on: not a loop, so that `pass` is surely a constant.
#include <passes>
}
