// The algorithms for matmul, convolution and its gradients.
#include <algorithm>

#include "assay/ops/conv.hpp"
#include "backends/common/dialect/scale.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/products/depthwise.hpp"
#include "backends/common/products/direct.hpp"
#include "backends/common/products/epilogue.hpp"
#include "backends/common/products/lower.hpp"
#include "backends/common/products/pack.hpp"
#include "backends/common/products/patch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/strip_gradient.hpp"
#include "backends/common/products/unfold.hpp"
#include "backends/common/products/winograd.hpp"

namespace assay::backend {
namespace {

using Recipes = std::vector<Recipe>;

struct ProductAlgorithm {
  std::string name;
  /// No recipes if it does not apply.
  std::function<Recipes(const std::string& name, const Contraction&, const Planning&)> plan;
};

Recipes plan_direct(const std::string& name, const Contraction& c, const Planning& planning) {
  return {direct_recipe(name, c, planning.device)};
}

/// A build for one shape pays where index arithmetic would outweigh the few multiply-adds per tap.
bool repays_own_build(const Contraction& c, const Problem& problem, int64_t most_channels) {
  return conv_geometry(problem).group_channels() <= most_channels && c.flops() >= 2.0 * 65536;
}

bool is_filter_gradient(const Problem& problem) { return problem.op == "conv_backward_filter"; }

Recipes plan_specialised(const std::string& name, const Contraction& c, const Planning& planning) {
  // Small groups also leave most of a tile empty.
  if (!repays_own_build(c, planning.problem, c.groups.empty() ? 8 : 32)) return {};
  if (is_filter_gradient(planning.problem)) {
    if (auto recipe = strip_gradient_recipe(name, c, planning.device)) return {*std::move(recipe)};
  }
  return {specialised_recipe(name, c, planning.device)};
}

Recipes plan_depthwise(const std::string& name, const Contraction& c, const Planning& planning) {
  if (!repays_own_build(c, planning.problem, 1)) return {};
  return depthwise_recipes(name, c, is_filter_gradient(planning.problem), planning.query,
                           planning.device);
}

Recipes plan_patch(const std::string& name, const Contraction& c, const Planning& planning) {
  if (!repays_own_build(c, planning.problem, 32)) return {};
  const Recipes all = is_filter_gradient(planning.problem)
                          ? patch_gradient_recipes(name, c, planning.device)
                          : patch_recipes(name, c, planning.device);
  Recipes asked;
  for_asked_settings(
      planning.query, all, [](const Recipe& recipe) { return recipe.algorithm.knobs; },
      [&](const Recipe& recipe) { asked.push_back(recipe); });
  return asked;
}

/// Among many matrices of a few elements each, a tile would be nearly all overhang.
bool suits_tiles(const Contraction& c) {
  return c.depth() > 0 && c.output_count() > 0 &&
         (c.group_count() <= 1024 || c.rows() * c.columns >= 256);
}

Recipes plan_on_engine(const Engine& engine, const std::string& name, const Contraction& c,
                       const Planning& planning) {
  const auto phases = without_input_dilation(c);
  if (!phases || !suits_tiles(c)) return {};
  return schedule(name, job_of(*phases), engine, planning.query, planning.device);
}

Recipes plan_packed(const std::string& name, const Contraction& c, const Planning& planning) {
  const std::optional<Job> job = suits_tiles(c) ? packed_job(c, planning) : std::nullopt;
  return job ? schedule_on_best(name, *job, planning) : Recipes{};
}

Recipes plan_winograd(const std::string& name, const Contraction& c, const Planning& planning) {
  const auto job = winograd_job(c, is_filter_gradient(planning.problem), planning.device);
  Recipes recipes = job ? schedule_on_best(name, *job, planning) : Recipes{};
  for (Recipe& recipe : recipes) {
    recipe.algorithm.contract.transform = Transform::winograd;
    recipe.algorithm.contract.spreads_non_finite = true;
  }
  return recipes;
}

Recipes plan_fixed_point(const std::string& name, const Contraction& exact,
                         const Planning& planning) {
  if (!product_suits_fixed_point(planning.problem, exact.depth())) return {};
  const Contraction c = lower(planning.problem, true);
  const auto phases = without_input_dilation(c);
  Recipes recipes =
      phases && suits_tiles(c) ? schedule_on_best(name, job_of(*phases), planning) : Recipes{};
  if (recipes.empty()) recipes = plan_direct(name, c, planning);
  for (Recipe& recipe : recipes) {
    recipe.algorithm.contract.fixed_point = true;
    recipe.algorithm.estimated_seconds *= fixed_point_handicap;
  }
  return recipes;
}

/// Whether the filter is a single tap with no padding; `strided` says if any stride is above 1.
bool is_pointwise(const Problem& problem, bool strided) {
  const std::vector<ConvAxis> axes = conv_geometry(problem).axes;
  const auto has_one_tap = [](const ConvAxis& axis) {
    return axis.taps == 1 && axis.pad == IntPair{0, 0} && axis.input_dilation == 1;
  };
  const auto has_stride = [](const ConvAxis& axis) { return axis.stride > 1; };
  return std::all_of(axes.begin(), axes.end(), has_one_tap) &&
         std::any_of(axes.begin(), axes.end(), has_stride) == strided;
}

Recipes plan_1x1(const std::string& name, const Contraction& c, const Planning& planning) {
  if (!is_pointwise(planning.problem, false) || !suits_tiles(c)) return {};
  const Contraction product = as_batched_gemm(c);
  if (!suits_tiles(product)) return {};
  // Split sums would need a workspace, which this algorithm does without.
  DeviceTraits device = planning.device;
  device.workspace_limit = 0;
  Recipes recipes = schedule_on_best(
      name, job_of({product}), {planning.problem, planning.query, device, planning.native_engines});
  std::erase_if(recipes, [](const Recipe& recipe) { return recipe.algorithm.workspace_bytes > 0; });
  return recipes;
}

Recipes plan_unfolded(const std::string& name, const Contraction& c, const Planning& planning,
                      bool separate_epilogue) {
  if (!suits_tiles(c)) return {};
  const Job job = unfolded_job(c, separate_epilogue, planning.device);
  if (!suits_tiles(job.steps.front().contraction)) return {};
  return schedule_on_best(name, job, planning);
}

Recipes plan_1x1_strided(const std::string& name, const Contraction& c, const Planning& planning) {
  return is_pointwise(planning.problem, true) ? plan_unfolded(name, c, planning, true) : Recipes{};
}

Recipes plan_1x1_i8(const std::string& name, const Contraction& c, const Planning& planning) {
  const bool applies = c.has_integers() && is_pointwise(planning.problem, false);
  return applies ? plan_unfolded(name, c, planning, true) : Recipes{};
}

Recipes plan_im2col(const std::string& name, const Contraction& c, const Planning& planning) {
  const bool pointwise =
      is_pointwise(planning.problem, false) || is_pointwise(planning.problem, true);
  return pointwise ? Recipes{} : plan_unfolded(name, c, planning, false);
}

std::vector<ProductAlgorithm> product_algorithms(const std::string& op, const DeviceTraits& device,
                                                 const std::vector<const Engine*>& native) {
  std::vector<ProductAlgorithm> all = {{"direct", plan_direct}};
  for (const Engine* engine : engines_for(device, native)) {
    all.push_back(
        {op == "matmul" ? engine->name() : engine->conv_name(),
         [engine](const std::string& name, const Contraction& c, const Planning& planning) {
           return plan_on_engine(*engine, name, c, planning);
         }});
  }
  if (op != "matmul") {
    all.insert(all.end(), {{"direct_specialised", plan_specialised},
                           {"depthwise", plan_depthwise},
                           {"winograd", plan_winograd}});
  }
  if (mma_engine().runs_on(device)) {
    all.push_back({"packed", plan_packed});
    if (op != "matmul") all.push_back({"patch_mma", plan_patch});
  }
  if (op == "conv") {
    all.insert(all.end(), {{"gemm_1x1", plan_1x1},
                           {"gemm_1x1_strided", plan_1x1_strided},
                           {"gemm_1x1_i8", plan_1x1_i8},
                           {"im2col_gemm", plan_im2col}});
  }
  if (device.runtime == Runtime::opencl && (op == "conv" || op == "matmul")) {
    all.push_back({"fixed_point", plan_fixed_point});
  }
  return all;
}

/// It runs after the filter's gradient, so both can use the same workspace.
void add_bias_gradient(Recipes& recipes, const Planning& planning) {
  const Contraction c = lower_bias_gradient(planning.problem);
  Recipes sums = schedule("", job_of({c}), column_sum_engine(), {}, planning.device);
  if (sums.empty()) sums = plan_direct("", c, planning);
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
  const Contraction c = lower(problem);
  Recipes recipes;
  for (const auto& [name, plan] :
       product_algorithms(problem.op, planning.device, planning.native_engines)) {
    if (!planning.query.allows(name)) continue;
    for (Recipe& recipe : plan(name, c, planning)) recipes.push_back(std::move(recipe));
  }
  if (problem.find("dbias") != nullptr) add_bias_gradient(recipes, planning);
  return recipes;
}

}  // namespace

void define_products(PlannerRegistry& registry) {
  for (const char* op : {"matmul", "conv", "conv_backward_data", "conv_backward_filter"}) {
    registry[op] = {
        plan_product, [op](const DeviceTraits& device, const std::vector<const Engine*>& native) {
          std::vector<std::string> names;
          for (const ProductAlgorithm& algorithm : product_algorithms(op, device, native)) {
            names.push_back(algorithm.name);
          }
          return names;
        }};
  }
}

}  // namespace assay::backend
