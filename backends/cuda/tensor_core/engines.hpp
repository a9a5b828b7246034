// The CUDA backend's tensor-core kernels.
#pragma once

#include <optional>
#include <vector>

#include "backends/common/planner.hpp"

namespace assay::cuda {

/// For Planning::native_engines.
std::vector<const backend::Engine*> tensor_core_engines();

/// The nominal tensor-core rate for a dtype and math, as a multiple of the f32 rate; 0 if none.
double tensor_core_speedup(DType dtype, Math math, const backend::DeviceTraits& device);

/// Nothing if no tensor core takes this dtype and math.
std::optional<backend::Probe> tensor_core_probe(DType dtype, Math math,
                                                const backend::DeviceTraits& device);

}  // namespace assay::cuda
