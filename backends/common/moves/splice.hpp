// The algorithm `splice` of insert, which writes each element of y once.
#pragma once

#include <optional>

#include "backends/common/planner.hpp"

namespace assay::backend {

/// Nothing unless one copy of src takes a stretch of one axis, and all operands lie alike.
std::optional<Recipe> spliced_insert(const Planning& planning);

}  // namespace assay::backend
