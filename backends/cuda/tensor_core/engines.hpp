// The tensor-core kernels that only the CUDA backend has.
#pragma once

#include <optional>
#include <vector>

#include "backends/common/planner.hpp"

namespace assay::cuda {

/// For Planning::native_engines.
std::vector<const backend::Engine*> tensor_core_engines();

/// Nothing if no tensor core takes this dtype and math.
std::optional<backend::Probe> tensor_core_probe(DType dtype, Math math,
                                                const backend::DeviceTraits& device);

}  // namespace assay::cuda
