// From a problem to the recipes that solve it with the project's own kernels.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "backends/common/recipe.hpp"

namespace assay::backend {

class Engine;

struct Planning {
  const Problem& problem;  ///< Resolved.
  const Query& query;
  const DeviceTraits& device;
};

/// Each algorithm's best guess, or all its settings if the query has or asks for knobs.
/// Throws Status::unsupported for an op or a type that no kernel takes.
std::vector<Recipe> plan_recipes(const Planning& planning);

/// Every name that `plan_recipes` can give on this device.
std::set<std::string> algorithm_names(const DeviceTraits& device);

/// What each file of ops/ registers, under the name of each op that it plans.
struct Planner {
  using Names = std::function<std::vector<std::string>(const DeviceTraits&)>;
  std::function<std::vector<Recipe>(const Planning&)> plan;
  Names names;
};
using PlannerRegistry = std::map<std::string, Planner>;

/// What a backend has for a device beyond the portable kernels.
struct NativeKernels {
  /// For any op, even one with no portable kernel. Their recipes join those of the portable
  /// planner.
  PlannerRegistry planners;
  /// Matrix-product kernels. Each is an algorithm, and serves the others, such as `winograd`.
  std::vector<const Engine*> engines;
};

/// For an op whose algorithms are the same on every device.
inline Planner::Names named(const std::vector<std::string>& names) {
  return [names](const DeviceTraits&) { return names; };
}

/// Of the memory's rate, where neighbouring work-items touch a cache line each.
inline constexpr double scattered_share = 0.15;

/// The time of work that runs at the given shares of the device's nominal rates.
double estimate_seconds(const DeviceTraits& device, double flops, double flop_share, double bytes,
                        double byte_share);

}  // namespace assay::backend
