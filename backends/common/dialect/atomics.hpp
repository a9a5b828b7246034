// What planners need to know of atomics.cl.
#pragma once

#include "backends/common/recipe.hpp"

namespace assay::backend {

/// NVIDIA's f32 additions in global memory flush subnormal terms and sums.
inline bool float_atomics_flush(const DeviceTraits& device, DType accumulator) {
  return accumulator == DType::f32 && (device.runtime == Runtime::cuda || device.takes_ptx);
}

/// Whether one atomic adds 16 bytes of this type. Otherwise neighbouring work-items should add
/// neighbouring elements, so that their atomics share sectors.
inline bool adds_whole_words(const DeviceTraits& device, DType dtype) {
  return dtype == DType::f32 && device.runtime == Runtime::cuda && device.compute_capability >= 90;
}

}  // namespace assay::backend
