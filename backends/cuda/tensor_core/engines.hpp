// The tensor-core kernels that only the CUDA backend has.
#pragma once

#include <vector>

#include "backends/common/planner.hpp"

namespace assay::cuda {

/// For Planning::native_engines.
std::vector<const backend::Engine*> tensor_core_engines();

/// The portable probe, unless wgmma sets the limit.
backend::Probe limit_probe(Limit limit, DType dtype, Math math,
                           const backend::DeviceTraits& device);

}  // namespace assay::cuda
