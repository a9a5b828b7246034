// Describing a CUDA device.
#pragma once

#include "backends/common/recipe.hpp"
#include "backends/cuda/driver.hpp"

namespace assay::cuda {

int attribute_of(CUdevice device, CUdevice_attribute attribute);
DeviceInfo info_of(CUdevice device);
backend::DeviceTraits traits_of(CUdevice device, const ContextOptions& options);

}  // namespace assay::cuda
