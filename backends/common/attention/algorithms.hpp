// The algorithms of attention and of its gradient. Each adds its recipes, if it takes the problem.
#pragma once

#include "backends/common/attention/plan.hpp"

namespace assay::backend {

/// Whether the portable kernels are `tiled_cpu` on this device, rather than `tiled`.
bool has_cpu_attention(const DeviceTraits& device);
void add_tiled_attention(std::vector<Recipe>& recipes, const AttentionPlan& plan);
void add_tiled_attention_backward(std::vector<Recipe>& recipes, const AttentionPlan& plan);
/// On tensor cores; it splits the keys where there are too few queries to fill the device.
void add_attention_mma(std::vector<Recipe>& recipes, const AttentionPlan& plan);
void add_attention_backward_mma(std::vector<Recipe>& recipes, const AttentionPlan& plan);

}  // namespace assay::backend
