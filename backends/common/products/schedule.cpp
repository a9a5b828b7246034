#include "backends/common/products/schedule.hpp"

#include <algorithm>
#include <set>

#include "backends/common/knobs.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/split_k.hpp"

namespace assay::backend {
namespace {

struct Setting {
  Tile tile;
  int64_t splits;
  double seconds = 0;
  uint64_t workspace_bytes = 0;

  Knobs knobs() const { return {{"tile_m", tile.m}, {"tile_n", tile.n}, {"split", splits}}; }
};

/// Without sums to make, only the epilogue is left.
bool needs_engine(const Job::Step& step) {
  return step.contraction.depth() > 0 && step.contraction.output_count() > 0;
}

/// The terms that each split sums: whole slices of the tile's depth.
int64_t split_depth(const Contraction& c, const Setting& setting) {
  return round_up(ceil_div(c.depth(), setting.splits), setting.tile.k);
}

void estimate(Setting& setting, const Job& job, const DeviceTraits& device) {
  const Tile& tile = setting.tile;
  setting.seconds = job.preparation_seconds;
  setting.workspace_bytes = job.workspace_bytes;
  for (const Job::Step& step : job.steps) {
    const Contraction& c = step.contraction;
    if (!needs_engine(step)) {
      setting.seconds += estimate_seconds(device, 0, 1, c.bytes(), 0.7);
      continue;
    }
    const int64_t depth = split_depth(c, setting);
    const int64_t splits = ceil_div(c.depth(), depth);
    // The busiest compute unit sets the time, and one with few work-groups cannot hide latency.
    const int64_t turns = ceil_div(tile_count(c, tile) * splits, device.compute_units);
    const int64_t idle_places = round_up(turns, tile.residents) - turns;
    const double busy = static_cast<double>(turns) + 0.5 * static_cast<double>(idle_places);
    const double flops = 2.0 * tile.m * tile.n * static_cast<double>(depth + tile.overhead) * busy *
                         device.compute_units;
    setting.seconds += estimate_seconds(device, flops, tile.speed, c.bytes(), 0.85);
    if (splits > 1 || job.separate_epilogue) {
      setting.seconds += reduction_seconds(c, splits, device);
      setting.workspace_bytes =
          std::max(setting.workspace_bytes, job.workspace_bytes + partial_sum_bytes(c, splits));
    }
  }
}

/// Splitting pays while there are too few tiles to fill the device evenly, and each still has work.
std::set<int64_t> splits_to_try(const Contraction& c, const Tile& tile,
                                const DeviceTraits& device) {
  std::set<int64_t> splits;
  const int64_t most = c.depth() / std::max(4 * tile.k, 256);
  for (int64_t turns = 1; turns <= (device.is_cpu ? 1 : 3) * tile.residents; ++turns) {
    splits.insert(std::min(turns * device.compute_units / tile_count(c, tile), most));
  }
  std::erase_if(splits, [](int64_t count) { return count < 2; });
  return splits;
}

/// Fastest first, and those over the workspace limit last.
std::vector<Setting> settings_of(const Job& job, const Engine& engine, const DeviceTraits& device) {
  const Contraction* deepest = nullptr;
  for (const Job::Step& step : job.steps) {
    if (!needs_engine(step)) continue;
    if (engine.tiles(step.contraction, device).empty()) return {};
    if (deepest == nullptr || step.contraction.depth() > deepest->depth())
      deepest = &step.contraction;
  }
  if (deepest == nullptr) return {};

  const auto is_better = [&](const Setting& a, const Setting& b) {
    const auto excess = [&](const Setting& s) {
      return std::max(s.workspace_bytes, device.workspace_limit);
    };
    return std::pair(excess(a), a.seconds) < std::pair(excess(b), b.seconds);
  };
  std::vector<Setting> settings;
  for (const Tile& tile : engine.tiles(*deepest, device)) {
    estimate(settings.emplace_back(Setting{tile, 1}), job, device);
    std::vector<Setting> split;
    for (const int64_t splits : splits_to_try(*deepest, tile, device)) {
      estimate(split.emplace_back(Setting{tile, splits}), job, device);
    }
    std::ranges::stable_sort(split, is_better);
    settings.insert(settings.end(), split.begin(),
                    split.begin() + std::min<size_t>(split.size(), 3));
  }
  std::ranges::stable_sort(settings, is_better);
  return settings;
}

Recipe recipe_of(const Job& job, const Engine& engine, const Setting& setting,
                 const DeviceTraits& device) {
  Recipe recipe{{.knobs = setting.knobs(),
                 .workspace_bytes = setting.workspace_bytes,
                 .estimated_seconds = setting.seconds,
                 .contract = engine.contract(job.steps.back().contraction)},
                {}};
  std::vector<Launch>& launches = recipe.launches;
  for (const Job::Step& step : job.steps) {
    const Contraction& c = step.contraction;
    launches.insert(launches.end(), step.preparation.begin(), step.preparation.end());
    if (!needs_engine(step)) {
      launches.push_back(epilogue_launch(c, device));
    } else if (job.separate_epilogue || split_depth(c, setting) < c.depth()) {
      const int64_t depth = split_depth(c, setting);
      Contraction partial = partial_sums(c, ceil_div(c.depth(), depth), job.workspace_bytes);
      partial.split_depth = depth;
      launches.push_back(engine.launch(partial, setting.tile, device));
      launches.push_back(reduction_launch(c, partial, device));
    } else {
      launches.push_back(engine.launch(c, setting.tile, device));
    }
  }
  launches.insert(launches.end(), job.completion.begin(), job.completion.end());
  return recipe;
}

}  // namespace

Job job_of(const Contraction& c) {
  Job job;
  if (!suits_tiles(c)) return job;
  for (const Contraction& phase : without_input_dilation(c)) job.steps.push_back({{}, phase});
  return job;
}

Recipes schedule(const Job& job, const Engine& engine, const Query& query,
                 const DeviceTraits& device) {
  Recipes recipes;
  for_asked_settings(
      query, settings_of(job, engine, device), &Setting::knobs,
      [&](const Setting& setting) { recipes.push_back(recipe_of(job, engine, setting, device)); });
  return recipes;
}

Recipes schedule_on_best(const Job& job, const Planning& planning) {
  const Engine* best = nullptr;
  double least = 0;
  for (const Engine* engine : engines_for(planning.device)) {
    const std::vector<Setting> settings = settings_of(job, *engine, planning.device);
    if (settings.empty() || (best != nullptr && settings.front().seconds >= least)) continue;
    best = engine;
    least = settings.front().seconds;
  }
  if (best == nullptr) return {};
  return schedule(job, *best, planning.query, planning.device);
}

}  // namespace assay::backend
