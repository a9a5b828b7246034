// Which settings of an algorithm's knobs a query gets.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "backends/common/recipe.hpp"

namespace assay::backend {

inline bool wants_best_guess(const Query& query) { return !query.all_knobs && query.knobs.empty(); }

/// A knob's best guess, followed by its other values if the query is after those.
inline Dims knob_values(const Query& query, int64_t guess, const Dims& others) {
  Dims values = {guess};
  if (wants_best_guess(query)) return values;
  for (const int64_t other : others) {
    if (std::ranges::find(values, other) == values.end()) values.push_back(other);
  }
  return values;
}

/// Calls `use` on the settings that the query asks for. They are ranked, the best guess first.
template <class Settings, class KnobsOf, class Use>
void for_asked_settings(const Query& query, const Settings& settings, const KnobsOf& knobs_of,
                        const Use& use) {
  for (const auto& setting : settings) {
    if (!query.knobs.empty() && query.knobs != std::invoke(knobs_of, setting)) continue;
    use(setting);
    if (!query.all_knobs) return;
  }
}

/// Adds a recipe for each setting that the query asks for. A setting has a method `knobs`.
template <class Setting, class Make>
void add_settings(std::vector<Recipe>& recipes, const std::vector<Setting>& settings,
                  const Query& query, const Make& make) {
  std::optional<double> first_seconds;
  for_asked_settings(query, settings, &Setting::knobs, [&](const Setting& setting) {
    Algorithm& algorithm = recipes.emplace_back(make(setting)).algorithm;
    algorithm.knobs = setting.knobs();
    // The best guess stays first.
    algorithm.estimated_seconds = first_seconds.value_or(algorithm.estimated_seconds);
    first_seconds = algorithm.estimated_seconds;
  });
}

}  // namespace assay::backend
