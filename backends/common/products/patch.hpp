// Planning for the patch kernels: 16-bit convolutions with few channels in a group, on tensor
// cores.
#pragma once

#include <vector>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// For `conv` and `conv_backward_data`. Fastest first, one for each setting of the knob.
std::vector<Recipe> patch_recipes(const std::string& name, const Contraction& c,
                                  const DeviceTraits& device);

/// For `conv_backward_filter`.
std::vector<Recipe> patch_gradient_recipes(const std::string& name, const Contraction& c,
                                           const DeviceTraits& device);

}  // namespace assay::backend
