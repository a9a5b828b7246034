// Planning for kernels/wgmma.cu.
#pragma once

#include "backends/common/products/engine.hpp"

namespace assay::cuda {

const backend::Engine& wgmma_engine();

/// Adds wgmma_instructions.cu, after warp_matrix.cl.
void add_wgmma(backend::KernelSource& kernel, DType a, DType b, int tile_n, bool a_along_depth,
               bool b_along_depth);

}  // namespace assay::cuda
