// attention and attention_backward.
#include "backends/common/attention/algorithms.hpp"

namespace assay::backend {
namespace {

std::vector<Recipe> plan_attention(const Planning& planning) {
  const AttentionPlan plan(planning);
  std::vector<Recipe> recipes;
  return recipes;
}

std::vector<std::string> attention_names(const DeviceTraits& /*device*/) {
  std::vector<std::string> names;
  return names;
}

}  // namespace

void define_attention(PlannerRegistry& registry) {
  registry["attention"] = {plan_attention, attention_names};
}

}  // namespace assay::backend
