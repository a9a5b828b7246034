// Attention on wgmma and TMA, for sm_90a, in f16 and bf16.
//
// A block has a warpgroup of producers (loader.cu), and one to three of consumers (mainloop.cu).
// The latter, forward_tile.cu and mask.cu list the macros.

#include "backends/cuda/hopper/attention/kernels/loader.cu"
#include "backends/cuda/hopper/attention/kernels/mainloop.cu"
#include "backends/cuda/hopper/kernels/warpgroups.cu"

KERNEL(GROUP_SIZE, 1)
attention_wgmma(ATTENTION_INPUTS, ELEMENT* const y, float* const lse,
                const __grid_constant__ TensorMap q_map, const __grid_constant__ TensorMap k_map,
                const __grid_constant__ TensorMap v_map, const __grid_constant__ TensorMap mask_map,
                const TileOrder order, u32* const counter) {
  extern __shared__ __align__(1024) u8 memory[];  // The swizzle repeats every 1024 bytes.
  const SharedMemory shared{shared_address(memory)};
  const Inputs in{&shape, scoring, mask, kv_lengths, block_table, fault};
  const int warp = warp_index();

  if (warp == 5 && is_elected()) prefetch_map(k_map), prefetch_map(q_map), prefetch_map(v_map);
  if (warp == 0) shared.keys().init(4 * CONSUMERS);
  if (warp == 1) shared.values().init(4 * CONSUMERS);
  if (warp == 2) shared.tiles().slots.init(4 * CONSUMERS + 2 + STAGES_MASK);
  if (warp == 3 && STAGES_MASK) shared.masks().init(4 * CONSUMERS);
  if (warp >= 4 && warp % 4 == 0) shared.queries(warp / 4 - 1).init(4);
  __syncthreads();
  if (counter == nullptr) OPEN(const ELEMENT, q);  // Otherwise clear_counter.cu has waited.

  if (warp < 4) {
    if (CONSUMERS > 1) shrink_registers_to<CONSUMERS == 2 ? 40 : 32>();
    if (warp == 0) claim_tiles_and_load_keys(in, shared, k_map, order, counter);
    if (warp == 1) load_values(in, shared, v_map);
    if (warp == 2) load_queries(shared, q_map);
    if (warp == 3 && STAGES_MASK) load_masks(shared, mask_map);
  } else {
    if (CONSUMERS > 1) grow_registers_to<CONSUMERS == 2 ? 232 : 160>();
    Consumer{in, shared, warp / 4 - 1}.run({y, lse});
  }
}
