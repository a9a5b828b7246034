// Splits all of `b` ahead of gemm_bf16x6.cu. A block takes one slice of one tile of columns.

#include "backends/common/products/kernels/fragment_epilogue.cl"
#include "backends/cuda/hopper/kernels/b_planes.cu"

KERNEL(LOADERS) pack_planes(CONTRACTION_PARAMETERS, u8* const packed) {
  OPEN_CONTRACTION;
  asm volatile("griddepcontrol.launch_dependents;");
  __shared__ __align__(128) u8 slice[TILE_N * 128];
  __shared__ __align__(128) Chunk planes[3 * plane_bytes / 16];
  const index_t slices = ceil_div(s->depth, SLICE_DEPTH), panels = ceil_div(s->columns, TILE_N);
  const index_t depth = blockIdx.x % slices * SLICE_DEPTH, panel = blockIdx.x / slices;
  const index_t group = panel / panels, column = panel % panels * TILE_N;

  Position rows[MOST_OWN_ROWS(TILE_N)];
  locate_rows(s, OPERAND_B, rows, column);
  fetch_slice(s, OPERAND_B, b + group_offset(s, &s->b, group), rows, shared_address(slice), depth,
              s->depth);
  commit_copies();
  wait_for_copies(0);
  __syncthreads();
  split_b_slice(shared_address(slice), shared_address(planes));
  __syncthreads();
  Chunk* const to = (Chunk*)(packed + packed_offset(s, group, column, depth)) + threadIdx.x;
  UNROLL for (int i = 0; i < 3 * plane_bytes / 16; i += LOADERS) to[i] = planes[i + threadIdx.x];
}
