// The portable algorithms of scaled_matmul.
#include "backends/common/products/scaled/scaled_product.hpp"

namespace assay::backend {
namespace {

Recipes plan_scaled_matmul(const Planning& planning) {
  const ScaledProduct product(planning.problem, planning.device);
  Recipes recipes;
  if (planning.query.allows("direct")) {
    add_named(recipes, "direct", plan_scaled_direct(product, planning));
  }
  if (planning.query.allows("expanded")) {
    add_named(recipes, "expanded", plan_expanded(product, planning));
  }
  return recipes;
}

}  // namespace

void define_scaled_matmul(PlannerRegistry& registry) {
  registry["scaled_matmul"] = {plan_scaled_matmul, named({"direct", "expanded"})};
}

}  // namespace assay::backend
