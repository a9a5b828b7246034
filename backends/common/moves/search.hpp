// The algorithm `search` of scatter_slices; see slices_search.cl.
#pragma once

#include "backends/common/moves/slices.hpp"

namespace assay::backend {

/// Stores the last row of each key, or adds them all to what the target holds. Gives nothing for a
/// long list.
std::optional<Recipe> searched_slices(const Planning& planning, const SliceOperands& operands,
                                      bool adds);

}  // namespace assay::backend
