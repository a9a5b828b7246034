// The portable algorithms of scaled_matmul.
#include "backends/common/products/scaled/scaled_product.hpp"

namespace assay::backend {
namespace {

using PlanScaled = Recipes (*)(const ScaledProduct&, const Planning&);

std::map<std::string, PlanScaled> scaled_algorithms(const DeviceTraits& device) {
  std::map<std::string, PlanScaled> all = {{"direct", plan_scaled_direct},
                                           {"expanded", plan_expanded}};
  if (mma_engine().runs_on(device)) all["mma"] = plan_scaled_mma;
  return all;
}

Recipes plan_scaled_matmul(const Planning& planning) {
  const ScaledProduct product(planning.problem, planning.device);
  Recipes recipes;
  for (const auto& [name, plan] : scaled_algorithms(planning.device)) {
    if (planning.query.allows(name)) add_named(recipes, name, plan(product, planning));
  }
  return recipes;
}

}  // namespace

void define_scaled_matmul(PlannerRegistry& registry) {
  registry["scaled_matmul"] = {plan_scaled_matmul, [](const DeviceTraits& device) {
                                 std::vector<std::string> names;
                                 for (const auto& each : scaled_algorithms(device)) {
                                   names.push_back(each.first);
                                 }
                                 return names;
                               }};
}

}  // namespace assay::backend
