// A cluster: work-groups that run at the same time, and can write each other's shared memory. Only
// CUDA has them, from sm_90. A team in each of its groups takes a part of the same line.
//
//   KERNEL(GROUP_SIZE) CLUSTER_SHAPE name(...) {
//     Cluster cluster = join_cluster();
//     total = CLUSTER_REDUCE(&cluster, add, team_total, member, slot, TEAMS);
//
// `slot` is the number of the item's team among the group's TEAMS, and `member` its own in that
// team, which has at least CLUSTER. Every item of the cluster makes the same calls, at least one,
// and each with a value that its team has just combined. All get the same bits, on every launch.
//
//   CLUSTER  its work-groups; if that is 1 or undefined, these do nothing

#include "backends/common/dialect/numbers.cl"

#ifndef CLUSTER
#define CLUSTER 1
#endif

#if CLUSTER > 1
#include "backends/common/dialect/barriers.cu"

#define CLUSTER_SHAPE __cluster_dims__(CLUSTER, 1, 1)

// Exchanges take turns with two barriers and two inboxes, since a peer can be one of them ahead.
struct Cluster {
  u32 barriers;
  u32 exchanges;
};

FUNCTION Cluster join_cluster() {
  SHARED u64 barriers[2];
  const Cluster cluster = {(u32)__cvta_generic_to_shared(barriers), 0};
  if (local_id() < 2) {
    barrier_init(cluster.barriers + 8 * local_id(), 1);
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
  return cluster;
}

FUNCTION u32 in_peer(u32 address, const int peer) {
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(peer));
  return address;
}

// The bytes count on the peer's barrier. The cluster's own barrier would wait for a fence first.
template <class Value>
FUNCTION void send_to_peer(const Value value, const u32 address, const u32 barrier) {
  u32 words[sizeof(Value) / 4];
  memcpy(words, &value, sizeof(Value));
#define SEND "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes"
  UNROLL_FOR(word, sizeof(Value) / 4) {
    if constexpr (sizeof(Value) % 16 != 0) {
      asm volatile(SEND ".b32 [%0], %2, [%1];" ::"r"(address + 4 * word), "r"(barrier),
                   "r"(words[word])
                   : "memory");
    } else if (word % 4 == 0) {
      asm volatile(SEND ".v4.b32 [%0], {%2, %3, %4, %5}, [%1];" ::"r"(address + 4 * word),
                   "r"(barrier), "r"(words[word]), "r"(words[word + 1]), "r"(words[word + 2]),
                   "r"(words[word + 3])
                   : "memory");
    }
  }
#undef SEND
}

// A group ends only once all that is sent to it has arrived.
template <auto combine, int teams, class Value>
FUNCTION Value cluster_reduce(Cluster* cluster, Value value, const int member, const int slot) {
  alignas(16) SHARED Value inboxes[2][CLUSTER][teams];
  if (cluster->exchanges == 0) asm volatile("barrier.cluster.wait;" ::: "memory");
  const auto& inbox = inboxes[cluster->exchanges % 2];
  const u32 barrier = cluster->barriers + cluster->exchanges % 2 * 8;
  if (local_id() == 0) barrier_expect(barrier, sizeof(inbox));
  if (member < CLUSTER) {
    const u32 place = __cvta_generic_to_shared(&inbox[group_id() % CLUSTER][slot]);
    send_to_peer(value, in_peer(place, member), in_peer(barrier, member));
  }
  barrier_wait(barrier, cluster->exchanges++ / 2 % 2);
  value = inbox[0][slot];
  // Unrolled, the loads of a wide value would take the registers that hold the line.
  _Pragma("unroll (sizeof(Value) > 4 ? 1 : CLUSTER)") for (int peer = 1; peer < CLUSTER; ++peer) {
    value = combine(value, inbox[peer][slot]);
  }
  return value;
}
#define CLUSTER_REDUCE(cluster, combine, value, member, slot, teams) \
  cluster_reduce<combine, teams>(cluster, value, member, slot)

#else
#define CLUSTER_SHAPE
typedef int Cluster;
FUNCTION Cluster join_cluster(void) { return 0; }
#define CLUSTER_REDUCE(cluster, combine, value, member, slot, teams) (value)
#endif
