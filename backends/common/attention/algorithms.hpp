// The algorithms of attention and of its gradient. Each adds its recipes, if it takes the problem.
#pragma once

#include "backends/common/attention/plan.hpp"

namespace assay::backend {}  // namespace assay::backend
