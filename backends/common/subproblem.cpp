#include "backends/common/subproblem.hpp"

#include <algorithm>

namespace assay::backend {

std::vector<Recipe> plan_subproblem(const Planning& inner, const std::vector<Place>& places,
                                    uint64_t kept_bytes) {
  const auto rebind = [&](Place& place) {
    if (place.space == Place::Space::workspace) {
      place.offset += kept_bytes;
    } else if (place.space == Place::Space::operand) {
      const uint64_t offset = place.offset;
      place = places.at(place.operand);
      place.offset += offset;
    }
  };
  std::vector<Recipe> recipes = plan_recipes(inner);
  for (Recipe& recipe : recipes) {
    recipe.algorithm.workspace_bytes += kept_bytes;
    for (Launch& launch : recipe.launches) {
      for (Argument& argument : launch.arguments) {
        if (auto* place = std::get_if<Place>(&argument)) rebind(*place);
      }
    }
  }
  return recipes;
}

Recipe fastest_of(std::vector<Recipe> recipes, const DeviceTraits& device) {
  return std::move(*std::ranges::min_element(recipes, {}, [&](const Recipe& recipe) {
    return std::pair(recipe.algorithm.workspace_bytes > device.workspace_limit,
                     recipe.algorithm.estimated_seconds);
  }));
}

void run_after(const Recipe& last, Recipe& recipe) {
  recipe.launches.insert(recipe.launches.end(), last.launches.begin(), last.launches.end());
  Algorithm& algorithm = recipe.algorithm;
  algorithm.workspace_bytes = std::max(algorithm.workspace_bytes, last.algorithm.workspace_bytes);
  algorithm.estimated_seconds += last.algorithm.estimated_seconds;
}

void run_before(const Recipe& first, Recipe& recipe) {
  run_after(first, recipe);
  std::vector<Launch>& launches = recipe.launches;
  std::rotate(launches.begin(), launches.end() - std::ssize(first.launches), launches.end());
}

}  // namespace assay::backend
