// What the planners of Hopper's attention kernels share.
#pragma once

#include <initializer_list>

#include "assay_hopper_kernels.hpp"
#include "backends/common/attention/plan.hpp"

namespace assay::cuda {

/// Of a kernel's shared memory, for its barriers and its queue of tiles.
inline constexpr int64_t attention_barrier_bytes = 1024;

/// Whether the problem is one for these kernels, which move `operands` 16 bytes at a time.
bool suits_wgmma_attention(const backend::AttentionPlan& plan,
                           std::initializer_list<const char*> operands);

/// With what mask.cu asks for, and HEAD_SIZE and VALUE_SIZE.
backend::KernelSource wgmma_attention_kernel(const backend::AttentionPlan& plan,
                                             const backend::KernelFile& file, bool stages_mask);

/// The bytes of a tile in shared memory; see panels.cu.
inline int64_t panel_bytes(int64_t rows, int64_t columns) {
  return rows * round_up(columns, 64) * 2;
}

/// The bytes of a block of the mask there; 0 if there is no mask that TMA can fetch.
int64_t mask_block_bytes(const backend::AttentionPlan& plan, int64_t queries, int64_t keys);

/// A box is 128 bytes of `rows` rows, along which `packed_heads` heads alternate. The axes are the
/// column, the head within its pack, the row, the pack and the batch.
backend::TensorMap rows_map(const backend::AttentionPlan& plan, std::string_view operand,
                            int64_t rows, int64_t packed_heads = 1);
/// In place of a map that the kernel does not use.
inline backend::Argument no_map() { return backend::Bytes(128); }

/// Whether `causal`, `window` or the lengths make some tiles longer than others.
bool has_unequal_tiles(const backend::AttentionPlan& plan);

/// The time that blocks take over `tiles` tiles, given their mean and their longest time on an
/// H100, in microseconds.
double tiles_seconds(const backend::AttentionPlan& plan, int64_t tiles, double mean,
                     double longest);

/// In equal sections of about `section_heads`.
backend::layout::TileOrder tile_order(int64_t batches, int64_t heads_per_batch,
                                      int64_t tiles_per_head, int64_t section_heads);

}  // namespace assay::cuda
