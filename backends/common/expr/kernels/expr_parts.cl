// FINISH(value) merges the totals of all items on a row: those of the team, and then those of the
// work-groups that each take a part of it. Parts are always merged in one order.
//
//   SHARING  how the parts meet: one of the four below
//   TEAMS    0 if there is nothing for a team to merge

#include "backends/common/dialect/cluster.cl"
#include "backends/common/expr/kernels/expr_steps.cl"

#define NOTHING 0
#define IN_CLUSTER 1      // CUDA from sm_90: CLUSTER groups that write each other's shared memory.
#define TO_WORKSPACE 2    // The first of two launches,
#define FROM_WORKSPACE 3  // and the second.

#define PARTIAL(part) state->partials[item->row_number * item->shape->partial_count + (part)]

#if SHARING == FROM_WORKSPACE
#define BEFORE_TEAM(value)                                                                \
  for (index_t at = item->member; item->row.lanes > 0 && at < item->shape->partial_count; \
       at += item->team) {                                                                \
    SO_FAR(value) = value##_merge_lanes(SO_FAR(value), PARTIAL(at).value);                \
  }
#else
#define BEFORE_TEAM(value)
#endif

#if SHARING == TO_WORKSPACE
#define AFTER_TEAM(value) \
  if (item->member == 0 && item->row.lanes > 0) PARTIAL(item->part).value = SO_FAR(value);

#elif SHARING == IN_CLUSTER
// A group may be written to only once it has announced its start. It reads only its own memory, so
// its peers are free to leave after the last barrier.
#define AFTER_TEAM(value)                                                          \
  {                                                                                \
    SHARED value##_totals inbox[CLUSTER][GROUP_SIZE / FIXED_TEAM];                 \
    if (!state->peers_have_started) wait_for_cluster();                            \
    state->peers_have_started = true;                                              \
    if (item->member < CLUSTER)                                                    \
      *in_peer(&inbox[item->part][item->slot], item->member) = SO_FAR(value);      \
    arrive_in_cluster();                                                           \
    wait_for_cluster();                                                            \
    SO_FAR(value) = inbox[0][item->slot];                                          \
    _Pragma("unroll 1") for (int peer = 1; peer < CLUSTER; ++peer) {               \
      SO_FAR(value) = value##_merge_lanes(SO_FAR(value), inbox[peer][item->slot]); \
    }                                                                              \
  }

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
