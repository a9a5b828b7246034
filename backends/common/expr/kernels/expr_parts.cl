// FINISH(value) merges the totals of all items on a row: those of the team, and then those of the
// work-groups that each take a part of it. Parts are always merged in one order.
//
//   SHARING  how the parts meet: one of the three below
//   TEAMS    0 if there is nothing for a team to merge

#include "backends/common/dialect/cluster.cl"
#include "backends/common/expr/kernels/expr_steps.cl"

#define NOTHING 0
#define IN_CLUSTER 1    // See cluster.cl.
#define IN_WORKSPACE 2  // Each pass is a launch. This one makes pass number STAGE.

#define PARTIAL(part) state->partials[item->row_number * item->shape->partial_count + (part)]

#if SHARING == IN_WORKSPACE
#define BEFORE_TEAM(value)                                                               \
  if (pass < STAGE && item->row.lanes > 0) {                                             \
    for (index_t at = item->member; at < item->shape->partial_count; at += item->team) { \
      SO_FAR(value) = value##_merge_lanes(SO_FAR(value), PARTIAL(at).value);             \
    }                                                                                    \
  }
#else
#define BEFORE_TEAM(value)
#endif

#if SHARING == IN_WORKSPACE
#define AFTER_TEAM(value)                                        \
  if (pass == STAGE && item->member == 0 && item->row.lanes > 0) \
    PARTIAL(item->part).value = SO_FAR(value);

#elif SHARING == IN_CLUSTER
#define AFTER_TEAM(value)                                                             \
  SO_FAR(value) = CLUSTER_REDUCE(&state->cluster, value##_merge_lanes, SO_FAR(value), \
                                 item->member, item->slot, GROUP_SIZE / FIXED_TEAM);

#else
#define AFTER_TEAM(value)
#endif

#if TEAMS
#define MERGE_TEAM(value) \
  SO_FAR(value) =         \
      value##_of_team(SO_FAR(value), item->team, ACROSS ? item->width : 1, state->scratch->value);
#else
#define MERGE_TEAM(value)
#endif

#define FINISH(value)                                                        \
  BEFORE_TEAM(value)                                                         \
  MERGE_TEAM(value)                                                          \
  AFTER_TEAM(value)                                                          \
  UNROLL_FOR(lane, value##_lanes) {                                          \
    state->value[0].lane[lane] =                                             \
        value##_result(SO_FAR(value).lane[lane], item->shape->row_elements); \
  }
