// Convolution as a plain matrix product, after copying its windows into the workspace.
#pragma once

#include "backends/common/products/schedule.hpp"

namespace assay::backend {

/// Works in chunks of rows that keep within the workspace limit, as far as that is possible.
/// With `separate_epilogue`, the product goes to the workspace, and a last pass lays it out as y.
Job unfolded_job(const Contraction& c, bool separate_epilogue, const DeviceTraits& device);

}  // namespace assay::backend
