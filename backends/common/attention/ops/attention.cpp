// attention and attention_backward.
#include "backends/common/attention/algorithms.hpp"

namespace assay::backend {
namespace {

std::vector<Recipe> plan_attention(const Planning& planning) {
  const AttentionPlan plan(planning);
  std::vector<Recipe> recipes;
  add_tiled_attention(recipes, plan);
  add_attention_mma(recipes, plan);
  return recipes;
}

std::vector<Recipe> plan_attention_backward(const Planning& planning) {
  const AttentionPlan plan(planning);
  std::vector<Recipe> recipes;
  add_tiled_attention_backward(recipes, plan);
  add_attention_backward_mma(recipes, plan);
  return recipes;
}

std::vector<std::string> attention_names(const DeviceTraits& device) {
  std::vector<std::string> names = {has_cpu_attention(device) ? "tiled_cpu" : "tiled"};
  if (device.compute_capability >= 80) names.emplace_back("mma");
  return names;
}

}  // namespace

void define_attention(PlannerRegistry& registry) {
  registry["attention"] = {plan_attention, attention_names};
  registry["attention_backward"] = {plan_attention_backward, attention_names};
}

}  // namespace assay::backend
