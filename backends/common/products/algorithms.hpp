// The algorithms for a contraction. Each gives the settings of its knobs that the query asks for,
// or none if it does not apply. ops/products.cpp names them.
#pragma once

#include "assay/ops/conv.hpp"
#include "backends/common/products/schedule.hpp"

namespace assay::backend {

using PlanContraction = Recipes(const Contraction& c, const Planning& planning);

PlanContraction plan_direct, plan_direct_specialised;  // direct.cpp
PlanContraction plan_strip_gradient;                   // strip_gradient.cpp
PlanContraction plan_depthwise;                        // depthwise.cpp
PlanContraction plan_patch;                            // patch.cpp
PlanContraction plan_packed;                           // pack.cpp
PlanContraction plan_col2im;                           // col2im.cpp
PlanContraction plan_winograd;                         // winograd.cpp
PlanContraction plan_gemm_1x1, plan_gemm_1x1_strided, plan_gemm_1x1_i8, plan_im2col;  // im2col.cpp

/// A build for one shape pays where index arithmetic would outweigh the few multiply-adds per tap.
inline bool repays_own_build(const Contraction& c, const Problem& problem, int64_t most_channels) {
  return conv_geometry(problem).group_channels() <= most_channels && c.flops() >= 2.0 * 65536;
}

}  // namespace assay::backend
