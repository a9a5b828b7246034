// A cluster: work-groups that run at the same time, and can write each other's shared memory. Only
// CUDA has them, from sm_90.

#if __CUDA_ARCH__ >= 900
FUNCTION void announce_to_cluster() { asm volatile("barrier.cluster.arrive.relaxed;"); }
FUNCTION void arrive_in_cluster() { asm volatile("barrier.cluster.arrive;" ::: "memory"); }
FUNCTION void wait_for_cluster() { asm volatile("barrier.cluster.wait;" ::: "memory"); }

template <class Value>
FUNCTION Value* in_peer(Value* shared, int peer) {
  asm("mapa.u64 %0, %0, %1;" : "+l"(shared) : "r"(peer));
  return shared;
}
#endif
