// The algorithm `fused` of the norms' gradients; see norm_backward.cl.
#pragma once

#include "backends/common/planner.hpp"

namespace assay::backend {

/// For a GPU and contiguous rows that fit in a work-group's registers, with dgain or dbias.
std::vector<Recipe> plan_fused_norm_backward(const Planning& planning);

}  // namespace assay::backend
