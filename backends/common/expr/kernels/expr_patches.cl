// A map that transposes: each work-group takes a patch of two axes. Vectors lie along the first. An
// input that is contiguous along the second is read along that, and turned in shared memory.
//
// Here the kept axes are those two, and the swept ones count patches, the same two first.
//
//   PATCH_WIDTH, PATCH_HEIGHT  its elements along each; powers of two

#include "backends/common/expr/kernels/expr_steps.cl"

#define PATCH_VECTORS (PATCH_WIDTH / LANES)

typedef struct {
  Cursor origin;
  int width, height;  // Of the part that exists, which is whole vectors and runs.
  bool is_whole;
} Patch;

FUNCTION Patch patch_of(const WorkItem* item) {
  index_t number = item->part;
  const index_t across = divmod(&number, item->swept->extents[0]) * PATCH_WIDTH;
  const index_t down = divmod(&number, item->swept->extents[1]) * PATCH_HEIGHT;
  const Patch patch = {cursor_at(item, item->part),
                       (int)index_min(item->shape->lane_extent - across, PATCH_WIDTH),
                       (int)index_min(item->kept->extents[1].value - down, PATCH_HEIGHT)};
  return patch;
}

// Where a work-item is at one step, if the group fills lines of `length` places. As sums, these
// tell the compiler that its steps are evenly spaced.
#define OWN_PLACE ((u32)local_id() % GROUP_SIZE)
#define ALONG_LINE(step, length) ((step)*GROUP_SIZE % (length) + (int)(OWN_PLACE % (length)))
#define LINE_AT(step, length) ((step)*GROUP_SIZE / (length) + (int)(OWN_PLACE / (length)))
#define ACROSS_AT(step) (ALONG_LINE(step, PATCH_VECTORS) * LANES)
#define DOWN_AT(step) LINE_AT(step, PATCH_VECTORS)

// Past an edge the last elements are read again, which keeps the loads free of branches.
FUNCTION Cursor cursor_in(const Patch* patch, const WorkItem* item, const int across,
                          const int down, const int lanes, const int run) {
  Cursor cursor = patch->origin;
  const int column = patch->is_whole ? across : (int)index_min(across, patch->width - lanes);
  const int row = patch->is_whole ? down : (int)index_min(down, patch->height - run);
  UNROLL_FOR(view, VIEWS) {
    cursor.at[view] += column * lane_stride(item, view) + row * item->kept->strides[view * 2 + 1];
  }
  return cursor;
}

// A run is one access to a turned input. The stage has a gap after the columns of each vector, so
// that work-items which read a row meet in few banks.
#define RUNS(run) (PATCH_HEIGHT / (run))
#define COLUMN_IN_STAGE(across, run) \
  ((across)*RUNS(run) + (RUNS(run) < 4 ? 0 : (int)((u32)(across) / LANES)))
#define RUN_IN_STAGE(across, down, run) (COLUMN_IN_STAGE(across, run) + (int)((u32)(down) / (run)))

// These take the list TURNED.
#define DEFINE_RUN(value, type, view, run, operand) DECLARE_VECTOR(value##_run, type, run)
#define STAGE_FIELD(value, type, view, run, operand) \
  value##_run value[PATCH_WIDTH * RUNS(run) + (RUNS(run) < 4 ? 0 : PATCH_VECTORS)];

#define RUN_ACROSS(each, run) LINE_AT(each, RUNS(run))
#define RUN_DOWN(each, run) (ALONG_LINE(each, RUNS(run)) * run)
#define FETCH_RUNS(value, type, view, run, operand)                                                \
  value##_run value##_runs[STEPS * LANES / run];                                                   \
  UNROLL_FOR(each, STEPS * LANES / run) {                                                          \
    const Cursor at = cursor_in(&patch, item, RUN_ACROSS(each, run), RUN_DOWN(each, run), 1, run); \
    value##_runs[each] = LOAD_VECTOR(value##_run, state->operand + at.at[view]);                   \
  }
#define STAGE_RUNS(value, type, view, run, operand)                                      \
  UNROLL_FOR(each, STEPS * LANES / run) {                                                \
    state->stage->value[RUN_IN_STAGE(RUN_ACROSS(each, run), RUN_DOWN(each, run), run)] = \
        value##_runs[each];                                                              \
  }
#define STAGED_RUN(value, run) \
  state->stage->value[RUN_IN_STAGE(ACROSS_AT(step) + lane, DOWN_AT(step), run)]
#define LOAD_STAGED(value, type, view, run, operand) \
  LET(value, STAGED_RUN(value, run).lane[(u32)DOWN_AT(step) % run])
