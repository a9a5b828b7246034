// The algorithm `packed` of memory-bound ops: transposed operands pass through the workspace, so
// that the op's own kernels see dense ones.
#pragma once

#include "backends/common/planner.hpp"

namespace assay::backend {

/// The axis that is contiguous in the copies.
enum class PackedAxis { last, stated };

/// The planner, and on a GPU `packed` besides.
Planner with_packing(Planner planner, PackedAxis axis = PackedAxis::last);

}  // namespace assay::backend
