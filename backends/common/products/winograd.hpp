// A 3 x 3 or 5 x 5 convolution or gradient as 36 or 64 matrix products, with a quarter or a sixth
// of the multiply-adds.
#pragma once

#include <optional>

#include "backends/common/products/schedule.hpp"

namespace assay::backend {

/// Nothing unless `c` is f32 with one group, unit strides, and enough channels to repay the
/// transforms.
std::optional<Job> winograd_job(const Contraction& c, bool is_filter_gradient,
                                const DeviceTraits& device);

}  // namespace assay::backend
