// The gradients of attention on wgmma and TMA, for sm_90a, in f16 and bf16. It runs between
// prepare_backward.cu and round_sums.cu.
//
// A block has a warpgroup of producers (backward_loader.cu), and two of consumers
// (backward_mainloop.cu). The latter, backward_tile.cu and mask.cu list the macros.

#include "backends/cuda/hopper/attention/kernels/backward_loader.cu"
#include "backends/cuda/hopper/attention/kernels/backward_mainloop.cu"

KERNEL(GROUP_SIZE, 1)
attention_backward_wgmma(ATTENTION_INPUTS, ELEMENT* const dk, ELEMENT* const dv,
                         const float* const row_terms, float4* const dq_sums, float4* const dk_sums,
                         float4* const dv_sums, const __grid_constant__ TensorMap q_map,
                         const __grid_constant__ TensorMap k_map,
                         const __grid_constant__ TensorMap v_map,
                         const __grid_constant__ TensorMap dy_map,
                         const __grid_constant__ TensorMap mask_map,
                         const AttentionGradients gradients, const BackwardShape backward,
                         const TileOrder order, u32* const counter) {
  extern __shared__ __align__(1024) u8 memory[];  // The swizzle repeats every 1024 bytes.
  const SharedMemory shared{shared_address(memory)};
  const Inputs in{&shape, scoring, mask, kv_lengths, block_table, fault};
  const int warp = warp_index();

  if (warp == 3 && is_elected()) prefetch_map(q_map), prefetch_map(dy_map);
  if (warp == 4 && is_elected()) prefetch_map(k_map), prefetch_map(v_map);
  if (warp == 0) shared.queries().init(8);
  if (warp == 1) shared.keys().init(8);
  if (warp == 2) shared.tiles().slots.init(8 + 1);
  __syncthreads();
  OPEN_ATTENTION_INPUTS;

  if (warp < 4) {
    shrink_registers_to<24>();
    if (warp == 0) {
      claim_tiles_and_load_queries(in, backward, shared, q_map, dy_map, mask_map, row_terms, order,
                                   counter);
    }
    if (warp == 1) load_keys_and_values(shared, k_map, v_map);
  } else {
    grow_registers_to<240>();
    const Gradients out{gradients, dk, dv, {dq_sums}, {dk_sums}, {dv_sums}};
    Consumer{in, backward, out, shared, warp / 4 - 1}.run();
  }
}
