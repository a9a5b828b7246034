// Copying operands to the workspace, in a layout that tensor cores can fetch at full speed.
#pragma once

#include <optional>

#include "backends/common/products/schedule.hpp"

namespace assay::backend {

/// The fewest copies that open the fastest engine to `c`. Nothing if no copy would open a faster
/// one.
std::optional<Job> packed_job(const Contraction& c, const Planning& planning);

}  // namespace assay::backend
