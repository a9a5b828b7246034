#include "backends/common/planner.hpp"

#include <algorithm>
#include <iterator>

#include "assay/op.hpp"

namespace assay::backend {

/// Generated: calls `define_<file>` for each file in a family's ops/.
void define_all(PlannerRegistry& registry);

namespace {

std::vector<const PlannerRegistry*> registries_of(const DeviceTraits& device) {
  static const PlannerRegistry portable = [] {
    PlannerRegistry all;
    define_all(all);
    return all;
  }();
  if (device.native == nullptr) return {&portable};
  return {&portable, &device.native->planners};
}

/// Unrolled loops make a CPU's kernels up to four times as fast, but can cost its compiler seconds.
bool repays_unrolling(const Problem& problem) {
  const Cost cost = cost_of(problem);
  return cost.bytes + cost.flops / 16 >= 0x1p22;
}

bool uses_atomics64(const Recipe& recipe) {
  return std::ranges::any_of(recipe.launches, [](const Launch& launch) {
    const auto uses = launch.kernel.defines.find("USES_ATOMICS64");
    return uses != launch.kernel.defines.end() && uses->second == "1";
  });
}

}  // namespace

std::vector<Recipe> plan_recipes(const Planning& planning) {
  const Problem& problem = planning.problem;
  std::vector<const PlannerRegistry*> registries = registries_of(planning.device);
  std::erase_if(registries, [&](const auto* registry) { return !registry->contains(problem.op); });
  if (registries.empty()) {
    fail(Status::unsupported, "this backend has no kernel for the op '", problem.op, "'");
  }
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    if (tensor.dtype == DType::f64 && !planning.device.has_f64) {
      fail(Status::unsupported, tensor.name, " is f64, which this device lacks");
    }
  }
  std::vector<Recipe> recipes;
  for (const PlannerRegistry* registry : registries) {
    std::ranges::move(registry->at(problem.op).plan(planning), std::back_inserter(recipes));
  }
  if (!planning.device.has_atomics64 && std::erase_if(recipes, uses_atomics64) > 0 &&
      recipes.empty()) {
    fail(Status::unsupported, "this ", problem.op,
         " needs 64-bit atomics, which this device lacks");
  }
  const bool unrolls = planning.device.is_cpu && repays_unrolling(problem);
  for (Recipe& recipe : recipes) {
    recipe.algorithm.contract.flushes_subnormals |=
        planning.device.flushes_subnormals && may_meet_subnormals(problem);
    if (!unrolls) continue;
    for (Launch& launch : recipe.launches) launch.kernel.defines["REPAYS_UNROLLING"] = "1";
  }
  return recipes;
}

std::set<std::string> algorithm_names(const DeviceTraits& device) {
  std::set<std::string> names;
  for (const PlannerRegistry* registry : registries_of(device)) {
    for (const auto& [op, planner] : *registry) {
      for (const std::string& name : planner.names(device)) names.insert(name);
    }
  }
  return names;
}

double estimate_seconds(const DeviceTraits& device, double flops, double flop_share, double bytes,
                        double byte_share) {
  const double launch = device.is_cpu ? 20e-6 : 3e-6;
  const double arithmetic = flops / (device.f32_flops * flop_share);
  const double memory = bytes / (device.bytes_per_second * byte_share);
  // The two never overlap perfectly, which also breaks ties between memory-bound kernels.
  return launch + std::max(arithmetic, memory) + 0.25 * std::min(arithmetic, memory);
}

}  // namespace assay::backend
