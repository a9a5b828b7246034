// The algorithms for matmul, convolution and its gradients.
#include <algorithm>

#include "backends/common/dialect/scale.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/epilogue.hpp"
#include "backends/common/products/lower.hpp"

namespace assay::backend {
namespace {

struct ProductAlgorithm {
  std::string name;
  std::function<PlanContraction> plan;
};

Recipes plan_fixed_point(const Contraction& exact, const Planning& planning) {
  if (!product_suits_fixed_point(planning.problem, exact.depth())) return {};
  const Contraction c = lower(planning.problem, planning.device, true);
  Recipes recipes = schedule_on_best({job_of(c)}, planning);
  if (recipes.empty()) recipes = plan_direct(c, planning);
  for (Recipe& recipe : recipes) {
    recipe.algorithm.contract.fixed_point = true;
    recipe.algorithm.estimated_seconds *= fixed_point_handicap;
  }
  return recipes;
}

std::vector<ProductAlgorithm> product_algorithms(const std::string& op,
                                                 const DeviceTraits& device) {
  std::vector<ProductAlgorithm> all = {{"direct", plan_direct}};
  for (const Engine* engine : engines_for(device)) {
    all.push_back({op == "matmul" ? engine->name() : engine->conv_name(),
                   [engine](const Contraction& c, const Planning& planning) {
                     return schedule(job_of(c), *engine, planning.query, planning.device);
                   }});
  }
  if (op != "matmul") {
    all.insert(all.end(), {{"direct_specialised", plan_direct_specialised},
                           {"depthwise", plan_depthwise},
                           {"winograd", plan_winograd}});
  }
  if (mma_engine().runs_on(device)) {
    all.push_back({"packed", plan_packed});
    if (op != "matmul") all.push_back({"patch_mma", plan_patch});
  }
  if (op == "conv" || op == "conv_backward_data") all.push_back({"gemm_col2im", plan_col2im});
  if (op == "conv") {
    all.insert(all.end(), {{"gemm_1x1", plan_gemm_1x1},
                           {"gemm_1x1_strided", plan_gemm_1x1_strided},
                           {"gemm_1x1_i8", plan_gemm_1x1_i8},
                           {"im2col_gemm", plan_im2col}});
  }
  if (device.runtime == Runtime::opencl && (op == "conv" || op == "matmul")) {
    all.push_back({"fixed_point", plan_fixed_point});
  }
  return all;
}

/// It runs after the filter's gradient, so both can use the same workspace.
void add_bias_gradient(Recipes& recipes, const Planning& planning) {
  const Contraction c = lower_bias_gradient(planning.problem, planning.device);
  Recipes sums = schedule({.steps = {{{}, c}}}, column_sum_engine(), {}, planning.device);
  if (sums.empty()) sums = plan_direct(c, planning);
  const Recipe& sum = sums.front();
  for (Recipe& recipe : recipes) {
    recipe.launches.insert(recipe.launches.end(), sum.launches.begin(), sum.launches.end());
    recipe.algorithm.estimated_seconds += sum.algorithm.estimated_seconds;
    recipe.algorithm.workspace_bytes =
        std::max(recipe.algorithm.workspace_bytes, sum.algorithm.workspace_bytes);
  }
}

Recipes plan_product(const Planning& planning) {
  const Problem& problem = planning.problem;
  const Contraction c = lower(problem, planning.device);
  Recipes recipes;
  for (const auto& [name, plan] : product_algorithms(problem.op, planning.device)) {
    if (planning.query.allows(name)) add_named(recipes, name, plan(c, planning));
  }
  if (problem.find("dbias") != nullptr) add_bias_gradient(recipes, planning);
  return recipes;
}

}  // namespace

void define_products(PlannerRegistry& registry) {
  for (const char* op : {"matmul", "conv", "conv_backward_data", "conv_backward_filter"}) {
    registry[op] = {plan_product, [op](const DeviceTraits& device) {
                      std::vector<std::string> names;
                      for (const ProductAlgorithm& algorithm : product_algorithms(op, device)) {
                        names.push_back(algorithm.name);
                      }
                      return names;
                    }};
  }
}

}  // namespace assay::backend
