// Split sums with no second kernel. The blocks of a cluster each sum a part of one tile's depth.
// Each strip of 16 rows then has an owner among them, which reads the others' sums from their
// shared memory, adds them in a fixed order, and stores the result.
//
//   CLUSTER_K, CONSUMERS

#include "backends/cuda/hopper/kernels/pipeline.cu"
#include "backends/cuda/hopper/kernels/warpgroups.cu"

union Fragment {
  fragment_t sums[4];
  u32 words[4];
};

// One warp's strips: its 16 rows in each of its warpgroup's blocks of 64.
template <int Blocks, int Fragments>
class Strips {
 public:
  // The tile has no more `rows` than so many.
  FUNCTION Strips(index_t rows, int first_block)
      : warp_(warp_index()), first_(first_block * 4 + warp_ % 4), rows_(rows) {}

  FUNCTION bool is_own(int block) const {
    return CLUSTER_K == 1 || (warp_ + block) % CLUSTER_K == cluster_rank();
  }

  // Completes the sums of this block's own strips. All consumers call it, and `leave` after it.
  // `ring` is the stages' memory, which holds a whole tile of sums.
  FUNCTION void gather(fragment_t (&sums)[Blocks][Fragments][4], u32 ring) const {
    if (CLUSTER_K == 1) return;
    named_barrier_wait(1, 128 * CONSUMERS);  // Another may still be reading a stage.
    UNROLL_FOR(block, Blocks) {
      if (!exists(block) || is_own(block)) continue;
      UNROLL_FOR(j, Fragments) store_shared_chunk(place(ring, block, j), (u32*)sums[block][j]);
    }
    // The producers have left by now or soon will, and a cluster's barrier does not wait for those.
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
    UNROLL_FOR(block, Blocks) {
      if (!exists(block) || !is_own(block)) continue;
      UNROLL_FOR(ahead, CLUSTER_K - 1) {
        const u32 there = address_in((cluster_rank() + 1 + ahead) % CLUSTER_K, ring);
        UNROLL_FOR(j, Fragments) {
          const Fragment part = load_remote(place(there, block, j));
          UNROLL_FOR(e, 4) sums[block][j][e] += part.sums[e];
        }
      }
    }
    asm volatile("barrier.cluster.arrive;" ::: "memory");
  }

  // A block's memory must outlast the others' reads of it.
  FUNCTION void leave() const {
    if (CLUSTER_K > 1) asm volatile("barrier.cluster.wait;" ::: "memory");
  }

 private:
  FUNCTION bool exists(int block) const { return 16 * (first_ + 4 * block) < rows_; }

  FUNCTION u32 place(u32 ring, int block, int fragment) const {
    return ring + (((first_ + 4 * block) * Fragments + fragment) * 32 + threadIdx.x % 32) * 16;
  }

  static FUNCTION u32 address_in(u32 rank, u32 address) {
    asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(rank));
    return address;
  }

  static FUNCTION Fragment load_remote(u32 address) {
    Fragment part;
    asm volatile("ld.shared::cluster.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(part.words[0]), "=r"(part.words[1]), "=r"(part.words[2]),
                   "=r"(part.words[3])
                 : "r"(address));
    return part;
  }

  u32 warp_;
  int first_;
  index_t rows_;
};
