// The kernels in which a work-item makes whole sums on its own.
#pragma once

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// One work-item per element of y: takes every contraction.
Recipe direct_recipe(const std::string& name, const Contraction& c, const DeviceTraits& device);

/// With the shape compiled in, and strips of outputs that share their inputs where the window
/// allows.
Recipe specialised_recipe(const std::string& name, const Contraction& c,
                          const DeviceTraits& device);

}  // namespace assay::backend
