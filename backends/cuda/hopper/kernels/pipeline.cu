// What persistent kernels share: a block stays on its multiprocessor and takes one tile after
// another, while slices pass from producers to consumers through a ring of stages.
//
//   TILE_M, TILE_N, STAGES, STAGE_BYTES
//   CLUSTER_M, CLUSTER_N  blocks that take neighbouring tiles together, down and across: 2 at most
//   CLUSTER_K             or blocks that share the depth of one tile; see cluster_sums.cu
//   INDEPENDENT           see Contraction::is_independent
//   RELEASES_NEXT         1 if the next kernel of the recipe gains by an early start

#include "backends/common/dialect/warp_matrix.cl"
#include "backends/common/products/kernels/contraction_index.cl"
#include "backends/cuda/hopper/kernels/ring.cu"
#include "backends/cuda/hopper/kernels/warpgroups.cu"

#define CLUSTER (CLUSTER_M * CLUSTER_N)

#if CLUSTER * CLUSTER_K > 1
#define TILE_KERNEL KERNEL(GROUP_SIZE, 1) __cluster_dims__(CLUSTER* CLUSTER_K)
#else
#define TILE_KERNEL KERNEL(GROUP_SIZE, 1)
#endif

// The barriers follow the last stage.
struct Pipeline : Ring<STAGES, STAGE_BYTES> {
  FUNCTION Pipeline(u32 start, u32 index = 0) : Ring{start, start + STAGES * STAGE_BYTES, index} {}
};

FUNCTION int cluster_rank() { return blockIdx.x % (CLUSTER * CLUSTER_K); }

// The tiles of this block, one after another.
template <class Work>
FUNCTION void for_each_tile(const Shape* s, Work work) {
  // The splits of a tile are numbered far apart.
  const index_t first =
      CLUSTER_K > 1 ? (cluster_rank() * gridDim.x + blockIdx.x) / CLUSTER_K : blockIdx.x / CLUSTER;
  for (index_t flat = first; flat < s->grid.tiles; flat += gridDim.x / CLUSTER) {
    Tile tile = tile_at(s, flat, CLUSTER_M * TILE_M, CLUSTER_N * TILE_N);
    tile.row += cluster_rank() % CLUSTER_M * TILE_M;
    tile.column += cluster_rank() % CLUSTER_N * TILE_N;
    work(tile);
  }
}

// In place of OPEN.  A kernel that is released starts wherever there is room for it.
FUNCTION void follow_previous_kernel() {
  if (!INDEPENDENT) asm volatile("griddepcontrol.wait;" ::: "memory");
  if (RELEASES_NEXT) asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
}

// The next kernel waits only for this one, which so must not end before the one before it.
FUNCTION void outlast_previous_kernel() {
  if (INDEPENDENT && blockIdx.x == gridDim.x - 1) asm volatile("griddepcontrol.wait;" ::: "memory");
}
