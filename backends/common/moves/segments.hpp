// Planning for segment_starts.cl.
#pragma once

#include "backends/common/scatter/grouping.hpp"

namespace assay::backend {

/// Adds the launches that check the operand `lengths` against `index`, and returns the place of
/// each segment's start and of the end.
Place start_segments(const Problem& problem, bool wide_index, WorkspaceCursor& workspace,
                     Recipe& recipe, const DeviceTraits& device);

}  // namespace assay::backend
