// What planners need to know of atomics.cl.
#pragma once

#include "backends/common/recipe.hpp"

namespace assay::backend {

/// NVIDIA's f32 additions in global memory flush subnormal terms and sums.
inline bool float_atomics_flush(const DeviceTraits& device, DType accumulator) {
  return accumulator == DType::f32 && (device.runtime == Runtime::cuda || device.takes_ptx);
}

}  // namespace assay::backend
