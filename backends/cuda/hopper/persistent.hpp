// The host's side of kernels/pipeline.cu and kernels/vector_bias.cu.
#pragma once

#include "backends/common/products/engine.hpp"

namespace assay::cuda {

/// What a block of a persistent kernel is made of.
struct BlockResources {
  int warpgroups;
  int64_t stage_bytes;
  int64_t other_bytes = 0;  ///< Of shared memory, beside the stages and their barriers.
  int64_t side_bytes = 0;   ///< For each stage, after the barriers.
};

/// Whether kernels/vector_bias.cu does the epilogue.
bool has_vector_bias(const backend::Contraction& c);

/// At most a block for each multiprocessor, with as many stages as fit.
backend::Launch persistent_launch(backend::KernelSource kernel, const backend::Contraction& c,
                                  const backend::Tile& tile, const BlockResources& block,
                                  const backend::DeviceTraits& device);

}  // namespace assay::cuda
