// Depthwise convolutions with channels last, where a work-item walks down a strip of the image.
#pragma once

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// The settings that the query asks for. None if the kernels do not take `c`.
std::vector<Recipe> depthwise_recipes(const std::string& name, const Contraction& c,
                                      bool is_filter_gradient, const Query& query,
                                      const DeviceTraits& device);

}  // namespace assay::backend
