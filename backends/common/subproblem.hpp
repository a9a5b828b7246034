// Solving a problem, or a part of it, with the algorithms of another.
#pragma once

#include "backends/common/planner.hpp"

namespace assay::backend {

/// The algorithms of `inner.problem`, with each of its operands at one of `places`. Their workspace
/// follows the `kept_bytes` that the outer problem has for itself, and includes those.
std::vector<Recipe> plan_subproblem(const Planning& inner, const std::vector<Place>& places,
                                    uint64_t kept_bytes);

/// The one with the lowest estimate, of those that fit the device's workspace.
Recipe fastest_of(std::vector<Recipe> recipes, const DeviceTraits& device);
/// `first` runs before `recipe`, and they share its workspace.
void run_before(const Recipe& first, Recipe& recipe);
void run_after(const Recipe& last, Recipe& recipe);

}  // namespace assay::backend
