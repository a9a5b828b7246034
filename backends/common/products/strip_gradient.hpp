// Planning for contraction_strip_gradient.cl.
#pragma once

#include <optional>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// `c` is a filter's gradient. Nothing if its filter is too large for a work-item's registers.
std::optional<Recipe> strip_gradient_recipe(const std::string& name, const Contraction& c,
                                            const DeviceTraits& device);

}  // namespace assay::backend
