// A ring of stages in shared memory, which a producer fills and consumers read in the same order.

#include "backends/common/dialect/barriers.cu"

// One thread's place in the ring. Each stage has up to three barriers.
template <int Stages, int StageBytes>
struct Ring {
  static constexpr int bytes = Stages * StageBytes, barrier_bytes = Stages * 24;
  u32 start, barriers, index = 0, parity = 0;

  FUNCTION u32 stage() const { return start + index * StageBytes; }
  // Waits until the stage is ready for the consumers.
  FUNCTION u32 full() const { return barriers + index * 24; }
  // Waits until they have read it.
  FUNCTION u32 empty() const { return full() + 8; }
  // Waits for copies that need more work before the stage is full.
  FUNCTION u32 loaded() const { return full() + 16; }
  FUNCTION void advance() {
    if (++index < Stages) return;
    index = 0;
    parity ^= 1;
  }

  FUNCTION void skip(u32 stages) {
    parity ^= (index + stages) / Stages % 2;
    index = (index + stages) % Stages;
  }

  FUNCTION void wait_until_full() const { barrier_wait(full(), parity); }
  FUNCTION void wait_until_empty() const { barrier_wait(empty(), parity ^ 1); }

  // For a whole warp, with the arrivals that each barrier waits for; 0 for one that is not used.
  FUNCTION void init(int readers, int fillers = 1, int loaders = 1) const {
    if (!is_elected()) return;
    UNROLL for (u32 stage = 0; stage < Stages; ++stage) {
      const Ring own{start, barriers, stage};
      barrier_init(own.full(), fillers);
      barrier_init(own.empty(), readers);
      if (loaders > 0) barrier_init(own.loaded(), loaders);
    }
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
};
