// Copying a factor to the workspace, for a kernel that cannot fetch it where it lies.
#pragma once

#include "backends/common/products/schedule.hpp"

namespace assay::backend {

/// Has a job of one step first copy a factor, into aligned lines that run along the depth.
void pack_along_depth(Job& job, View Contraction::*factor, const Planning& planning);

}  // namespace assay::backend
