// How fast the tiles of kernels/gemm_wgmma.cu are.
#pragma once

#include <vector>

#include "backends/cuda/hopper/tensor_maps.hpp"

namespace assay::cuda {

/// Gives tiles that all have this halo their speeds and overhead. `peak` is the tensor cores'
/// speed.
void rate_tiles(std::vector<backend::Tile>& tiles, const backend::Contraction& c, const Halo& halo,
                double peak);

}  // namespace assay::cuda
