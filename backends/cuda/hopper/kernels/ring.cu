// A ring of stages in shared memory, which a producer fills and consumers read in the same order.

#include "backends/cuda/hopper/kernels/barriers.cu"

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

  // For a whole warp. One arrival fills a stage, and `readers` empty it.
  FUNCTION void init(int readers) const {
    const Ring own{start, barriers, threadIdx.x % 32};
    if (own.index >= Stages) return;
    barrier_init(own.full(), 1);
    barrier_init(own.empty(), readers);
    barrier_init(own.loaded(), 1);
  }
};
