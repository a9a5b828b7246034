#include "backends/common/products/schedule.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "backends/common/knobs.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/split_k.hpp"

namespace assay::backend {
namespace {

struct Setting {
  Tile tile;
  int64_t splits;
  double seconds = 0;
  uint64_t workspace_bytes = 0;

  /// Least for the fastest of those that fit the workspace limit.
  std::pair<uint64_t, double> rank(const DeviceTraits& device) const {
    return {std::max(workspace_bytes, device.workspace_limit), seconds};
  }

  Knobs knobs() const {
    Knobs all = {{"tile_m", tile.m}, {"tile_n", tile.n}, {"split", splits}};
    if (tile.packed_bytes > 0) all["pack_b"] = 1;
    if (tile.cluster_k > 1) all["cluster"] = 1;
    if (tile.ping_pong) all["ping_pong"] = 1;
    if (tile.exchanges) all["exchange"] = 1;
    if (tile.has_halo) all["halo"] = 1;
    return all;
  }
};

/// Without sums to make, only the epilogue is left.
bool needs_engine(const Job::Step& step) {
  return step.contraction.depth() > 0 && step.contraction.output_count() > 0;
}

/// The terms that each split sums: whole slices of the tile's depth.
int64_t split_depth(const Contraction& c, const Setting& setting) {
  return round_up(ceil_div(c.depth(), setting.splits), setting.tile.k);
}

int64_t packed_b_bytes(const Contraction& c, const Tile& tile) {
  return c.group_count() * round_up(c.columns, tile.n) * round_up(c.depth(), tile.k) *
         tile.packed_bytes;
}

/// Phases write apart, so two may run at once if neither uses the workspace.
bool overlaps_previous(const Job& job, size_t index, const Engine& engine, const Setting& setting) {
  const auto is_one_launch = [&](const Job::Step& step) {
    return needs_engine(step) && step.preparation.empty() && !job.separate_epilogue &&
           setting.tile.packed_bytes == 0 &&
           split_depth(step.contraction, setting) >= step.contraction.depth();
  };
  return engine.overlaps_launches() && index > 0 && index < job.steps.size() &&
         is_one_launch(job.steps[index - 1]) && is_one_launch(job.steps[index]);
}

/// To add up a tile's splits through the shared memory of a cluster.
double cluster_seconds(const Contraction& c, const Tile& tile) {
  const int64_t strips = ceil_div(std::min<int64_t>(c.rows(), tile.m), 16);
  const int64_t read = ceil_div(strips, tile.cluster_k) * (tile.cluster_k - 1) * 16 * tile.n * 4;
  return 1e-6 + static_cast<double>(read) / 18e9;
}

/// `covered` has each of the job's steps.
void estimate(Setting& setting, const Job& job, const std::vector<Covered>& covered,
              const Engine& engine, const DeviceTraits& device) {
  const Tile& tile = setting.tile;
  setting.seconds = job.preparation_seconds;
  setting.workspace_bytes = job.workspace_bytes;
  for (size_t index = 0; index < job.steps.size(); ++index) {
    const Contraction& c = job.steps[index].contraction;
    if (index > 0) setting.seconds -= early_start_seconds(device);
    if (!needs_engine(job.steps[index])) {
      setting.seconds += estimate_seconds(device, 0, 1, c.bytes(), 0.7);
      continue;
    }
    const int64_t depth = split_depth(c, setting);
    const int64_t splits = ceil_div(c.depth(), depth);
    // The busiest compute unit sets the time, and one with few work-groups cannot hide latency.
    const int64_t tiles = tile_count(covered[index].by(tile), tile);
    const int64_t turns = ceil_div(tiles * splits, device.compute_units);
    const int64_t idle_places = round_up(turns, tile.residents) - turns;
    double busy = static_cast<double>(turns) +
                  (tile.residents > 2 ? 0.5 : 0.35) * static_cast<double>(idle_places);
    if (overlaps_previous(job, index + 1, engine, setting)) {
      busy = static_cast<double>(tiles) / device.compute_units;
    }
    // Measured on an H100: alone, a compute unit fetches 2.7 times as fast.
    const double crowding =
        std::min(static_cast<double>(tiles * splits) / device.compute_units, 1.0);
    const double starved = std::max(tile.speed / tile.fetch_speed * (0.37 + 0.63 * crowding), 1.0);
    const double flops = 2.0 * tile.m * tile.n *
                         (starved * static_cast<double>(depth) + tile.overhead) * busy *
                         device.compute_units;
    setting.seconds += estimate_seconds(device, flops, tile.speed, c.bytes(), 0.85);
    int64_t bytes = packed_b_bytes(c, tile);
    // Packing reads `b` too, but much of what it writes stays in cache.
    if (bytes > 0)
      setting.seconds += estimate_seconds(device, 0, 1, static_cast<double>(bytes), 0.7);
    if (tile.cluster_k > 1) {
      setting.seconds += cluster_seconds(c, tile);
    } else if (splits > 1 || job.separate_epilogue) {
      setting.seconds += reduction_seconds(c, splits, device);
      bytes += partial_sum_bytes(c, splits);
    }
    setting.workspace_bytes = std::max(setting.workspace_bytes, job.workspace_bytes + bytes);
  }
}

/// Splitting pays while there are too few tiles to fill the device evenly, and each still has work.
std::set<int64_t> splits_to_try(const Contraction& c, const Tile& tile,
                                const DeviceTraits& device) {
  std::set<int64_t> splits;
  const int64_t long_splits = c.depth() / std::max(4 * tile.k, 256),
                short_splits = device.is_cpu ? long_splits : c.depth() / std::max(2 * tile.k, 64);
  for (int64_t turns = 1; turns <= (device.is_cpu ? 1 : 3) * tile.residents; ++turns) {
    for (const int64_t most : {long_splits, short_splits})
      splits.insert(std::min(turns * device.compute_units / tile_count(c, tile), most));
  }
  std::erase_if(splits, [](int64_t count) { return count < 2; });
  return splits;
}

/// The splits of `c`, a job's only step, that clusters can take all at once.
Dims cluster_splits(const Contraction& c, const Tile& tile, const Engine& engine,
                    const DeviceTraits& device) {
  Dims all;
  for (int64_t splits = 2; splits <= engine.largest_cluster(tile); ++splits) {
    // A cluster lies within one group of multiprocessors, so large ones leave some unused.
    const int64_t places = device.compute_units * (splits == 2 ? 11 : splits <= 4 ? 9 : 8) / 11;
    const int64_t depth = split_depth(c, {tile, splits});
    // The microsecond that it saves counts only in short kernels.
    if (tile_count(c, tile) * splits <= places && depth >= 2 * tile.k && depth <= 32 * tile.k &&
        ceil_div(c.depth(), depth) == splits)
      all.push_back(splits);
  }
  return all;
}

/// Fastest first, and those over the workspace limit last.
std::vector<Setting> settings_of(const Job& job, const Engine& engine, const Query& query,
                                 const DeviceTraits& device) {
  const Contraction* deepest = nullptr;
  std::vector<Tile> tiles;
  for (const Job::Step& step : job.steps) {
    if (!needs_engine(step)) continue;
    std::vector<Tile> offered = engine.tiles(step.contraction, device);
    if (offered.empty()) return {};
    if (deepest != nullptr && step.contraction.depth() <= deepest->depth()) continue;
    deepest = &step.contraction;
    tiles = std::move(offered);
  }
  if (deepest == nullptr) return {};

  const auto is_better = [&](const Setting& a, const Setting& b) {
    return a.rank(device) < b.rank(device);
  };
  std::vector<Covered> steps;
  for (const Job::Step& step : job.steps) steps.emplace_back(engine, step.contraction);
  const Covered forms(engine, *deepest);
  std::vector<Setting> settings;
  for (const Tile& tile : tiles) {
    // Another step may not suit it.
    if (tile.exchanges && job.steps.size() > 1) continue;
    estimate(settings.emplace_back(Setting{tile, 1}), job, steps, engine, device);
    if (tile.ping_pong) continue;  // It has tiles enough.
    const Contraction& covered = forms.by(tile);
    std::vector<Setting> split;
    for (const int64_t splits : splits_to_try(covered, tile, device)) {
      estimate(split.emplace_back(Setting{tile, splits}), job, steps, engine, device);
    }
    if (job.steps.size() == 1 && !job.separate_epilogue) {
      for (const int64_t splits : cluster_splits(covered, tile, engine, device)) {
        Setting& clustered = split.emplace_back(Setting{tile, splits});
        clustered.tile.cluster_k = static_cast<int>(splits);
        estimate(clustered, job, steps, engine, device);
      }
    }
    std::ranges::stable_sort(split, is_better);
    // A tuning file may name a split that is not among today's best.
    if (query.knobs.empty()) split.resize(std::min<size_t>(split.size(), 3));
    settings.insert(settings.end(), split.begin(), split.end());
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
  for (size_t index = 0; index < job.steps.size(); ++index) {
    const Job::Step& step = job.steps[index];
    Contraction c = step.contraction;
    launches.insert(launches.end(), step.preparation.begin(), step.preparation.end());
    if (!needs_engine(step)) {
      launches.push_back(epilogue_launch(c, device));
      continue;
    }
    WorkspaceCursor workspace{job.workspace_bytes};
    if (const int64_t bytes = packed_b_bytes(c, setting.tile); bytes > 0) {
      c.packed_b = workspace.take(bytes);
      launches.push_back(engine.pack_b(c, setting.tile, device));
    }
    const int64_t depth = split_depth(c, setting);
    if (setting.tile.cluster_k > 1) {
      c.splits = setting.splits;
      c.split_depth = depth;
      launches.push_back(engine.launch(c, setting.tile, device));
    } else if (job.separate_epilogue || depth < c.depth()) {
      Contraction partial = partial_sums(c, ceil_div(c.depth(), depth), workspace.bytes);
      partial.split_depth = depth;
      launches.push_back(engine.launch(partial, setting.tile, device));
      launches.push_back(reduction_launch(c, partial, device));
    } else {
      c.is_independent = overlaps_previous(job, index, engine, setting);
      launches.push_back(engine.launch(c, setting.tile, device));
    }
  }
  launches.insert(launches.end(), job.completion.begin(), job.completion.end());
  return recipe;
}

Job adapted_to(const Engine& engine, Job job) {
  for (Job::Step& step : job.steps) {
    if (needs_engine(step)) step.contraction = engine.adapted(std::move(step.contraction));
  }
  return job;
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
  const Job adapted = adapted_to(engine, job);
  Recipes recipes;
  for_asked_settings(query, settings_of(adapted, engine, query, device), &Setting::knobs,
                     [&](const Setting& setting) {
                       recipes.push_back(recipe_of(adapted, engine, setting, device));
                     });
  return recipes;
}

Recipes schedule_on_best(const std::vector<Job>& jobs, const Planning& planning) {
  std::multimap<std::pair<uint64_t, double>, std::pair<const Job*, const Engine*>> ranked;
  for (const Job& job : jobs) {
    for (const Engine* engine : engines_for(planning.device)) {
      const std::vector<Setting> settings =
          settings_of(adapted_to(*engine, job), *engine, {}, planning.device);
      if (!settings.empty())
        ranked.emplace(settings.front().rank(planning.device), std::pair(&job, engine));
    }
  }
  for (const auto& [rank, choice] : ranked) {
    Recipes recipes = schedule(*choice.first, *choice.second, planning.query, planning.device);
    if (!recipes.empty()) return recipes;
  }
  return {};
}

}  // namespace assay::backend
