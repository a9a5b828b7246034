// How the work-groups that each take a part of a row share their totals. BEFORE_TEAM and AFTER_TEAM
// run in expr.cl, either side of a team's own merge. Parts are always merged in one order.
//
//   SHARING  one of the four below

#define NOTHING 0
#define IN_CLUSTER 1      // CUDA from sm_90: CLUSTER groups that write each other's shared memory.
#define TO_WORKSPACE 2    // The first of two launches,
#define FROM_WORKSPACE 3  // and the second.

#define PARTIAL_FIELD(value, op, type) value##_totals value;
#if SHARING == TO_WORKSPACE || SHARING == FROM_WORKSPACE
typedef struct {
  REDUCTIONS(PARTIAL_FIELD)
} Partial;
#else
typedef u8 Partial;
#endif
#define PARTIAL(part) partials[row_number * arguments->partial_count + (part)]

#if SHARING == FROM_WORKSPACE
#define BEFORE_TEAM(value)                                                                \
  for (index_t at = member; row.lanes > 0 && at < arguments->partial_count; at += team) { \
    value##_so_far = value##_merge_lanes(value##_so_far, PARTIAL(at).value);              \
  }
#else
#define BEFORE_TEAM(value)
#endif

#if SHARING == TO_WORKSPACE
#define AFTER_TEAM(value) \
  if (member == 0 && row.lanes > 0) PARTIAL(part).value = value##_so_far;

#elif SHARING == IN_CLUSTER
FUNCTION void announce_to_cluster() { asm volatile("barrier.cluster.arrive.relaxed;"); }
FUNCTION void arrive_in_cluster() { asm volatile("barrier.cluster.arrive;" ::: "memory"); }
FUNCTION void wait_for_cluster() { asm volatile("barrier.cluster.wait;" ::: "memory"); }

template <class Value>
FUNCTION Value* in_peer(Value* shared, int peer) {
  asm("mapa.u64 %0, %0, %1;" : "+l"(shared) : "r"(peer));
  return shared;
}

// A group may be written to only once it has announced its start. It reads only its own memory, so
// its peers are free to leave after the last barrier.
#define AFTER_TEAM(value)                                                        \
  {                                                                              \
    SHARED value##_totals inbox[CLUSTER][GROUP_SIZE / FIXED_TEAM];               \
    if (!peers_have_started) wait_for_cluster();                                 \
    peers_have_started = true;                                                   \
    if (member < CLUSTER) *in_peer(&inbox[part][slot], member) = value##_so_far; \
    arrive_in_cluster();                                                         \
    wait_for_cluster();                                                          \
    value##_so_far = inbox[0][slot];                                             \
    _Pragma("unroll 1") for (int peer = 1; peer < CLUSTER; ++peer) {             \
      value##_so_far = value##_merge_lanes(value##_so_far, inbox[peer][slot]);   \
    }                                                                            \
  }

#else
#define AFTER_TEAM(value)
#endif
