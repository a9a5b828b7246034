// Choosing an engine's tile and how far to split the sums.
#pragma once

#include <string>
#include <vector>

#include "backends/common/planner.hpp"
#include "backends/common/products/engine.hpp"

namespace assay::backend {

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

Job job_of(const std::vector<Contraction>& contractions);

/// The fastest setting that fits the workspace limit, or all that the query asks for, fastest
/// first. None if the engine cannot do the job.
std::vector<Recipe> schedule(const std::string& name, const Job& job, const Engine& engine,
                             const Query& query, const DeviceTraits& device);

/// As `schedule`, on the engine that is estimated to be fastest.
std::vector<Recipe> schedule_on_best(const std::string& name, const Job& job,
                                     const Planning& planning);

}  // namespace assay::backend
