// Kernels that set the scene for a timed launch.

__device__ unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// Keeps a stream busy until the host has released `ticket`. The timeout ends the deadlock that
// follows when the host blocks first, as it does on a full launch queue or a lazily loaded kernel.
extern "C" __global__ void wait_for_release(const volatile unsigned long long* released,
                                            unsigned long long ticket,
                                            unsigned long long timeout_ns) {
  const unsigned long long deadline = nanoseconds() + timeout_ns;
  while (*released < ticket && nanoseconds() < deadline) {
  }
}

// Pushes earlier data out of L2 by reading. Writing would leave dirty lines, and the next kernel
// would pay for their write-back. The buffer holds zeros, so the store never happens.
extern "C" __global__ void evict_cache(uint4* zeros) {
  const uint4 value = zeros[blockIdx.x * blockDim.x + threadIdx.x];
  if ((value.x | value.y | value.z | value.w) != 0) zeros[0] = value;
}
