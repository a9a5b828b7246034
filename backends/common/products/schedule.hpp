// Choosing an engine's tile and how far to split the sums.
#pragma once

#include "backends/common/planner.hpp"
#include "backends/common/products/engine.hpp"

namespace assay::backend {

using Recipes = std::vector<Recipe>;

inline void add_named(Recipes& all, const std::string& name, Recipes recipes) {
  for (Recipe& recipe : recipes) all.emplace_back(std::move(recipe)).algorithm.name = name;
}

/// Contractions to run one after another, all with one setting of the knobs.
struct Job {
  struct Step {
    std::vector<Launch> preparation;  ///< Runs first.
    Contraction contraction;
  };
  std::vector<Step> steps;
  std::vector<Launch> completion;  ///< Runs last.
  uint64_t workspace_bytes = 0;    ///< What the preparations use, from the workspace's start.
  double preparation_seconds = 0;  ///< And those of the completion.
  bool separate_epilogue = false;  ///< Sums go through the workspace even when they are not split.
};

/// A job that goes through the workspace in chunks has no more of them than this.
inline constexpr int64_t max_chunks = 1024;
/// In bytes. More than 256 MiB makes no chunk faster.
inline int64_t chunk_budget(const DeviceTraits& device) {
  return static_cast<int64_t>(std::min<uint64_t>(device.workspace_limit, uint64_t{256} << 20));
}

/// Among many matrices of a few elements each, a tile would be nearly all overhang.
inline bool suits_tiles(const Contraction& c) {
  return c.depth() > 0 && c.output_count() > 0 &&
         (c.group_count() <= 1024 || c.rows() * c.columns >= 256);
}

/// One step for each phase of the input dilation. None if there are too many, or tiles do not suit.
Job job_of(const Contraction& c);

/// The fastest setting that fits the workspace limit, or all that the query asks for, fastest
/// first. None if the engine cannot do the job.
Recipes schedule(const Job& job, const Engine& engine, const Query& query,
                 const DeviceTraits& device);

/// As `schedule`, for the fastest of the jobs and engines that has the knobs which the query asks
/// for.
Recipes schedule_on_best(const std::vector<Job>& jobs, const Planning& planning);

}  // namespace assay::backend
