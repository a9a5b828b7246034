// The host's side of kernels/tile_store.cu and the files that it includes.
#pragma once

#include "backends/cuda/hopper/scale_feed.hpp"
#include "backends/cuda/hopper/tensor_maps.hpp"

namespace assay::cuda {

int64_t wgmma_stage_bytes(const backend::Contraction& c, const backend::Tile& tile,
                          const Halo& halo);

/// Of the kernel `entry`, whose parameters are the contraction's and the maps of `a`, `b` and y.
backend::Launch wgmma_launch(const std::string& entry, const backend::KernelFile& file,
                             const backend::Contraction& c, const backend::Tile& tile,
                             const backend::DeviceTraits& device, const ScaleFeed& feed = {});

}  // namespace assay::cuda
