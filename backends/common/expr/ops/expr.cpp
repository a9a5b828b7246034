// Fused expressions: each algorithm is one way to walk and tile the same generated program.
#include <algorithm>

#include "backends/common/expr/launch.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {
namespace {

using fused::Passes;
using fused::Program;
using fused::Walk;

/// `share` is the part of the bandwidth that the kernel's accesses get, given enough work-items.
double fused_seconds(const Program& program, const Walk& walk, const fused::Tile& tile,
                     double share, const DeviceTraits& device) {
  const auto reads = static_cast<double>(is_held(tile.passes) ? 1 : sweep_count(program, walk));
  const double bytes = reads * bytes_moved(program, fused::View::Use::read) +
                       bytes_moved(program, fused::View::Use::write) +
                       scattered_bytes(program, walk) / scattered_share;
  const int64_t busy = tile.groups(walk) * (device.is_cpu ? 1024 : tile.group_size());
  const double filled = std::min(1.0, static_cast<double>(busy) / (1024.0 * device.compute_units));
  return estimate_seconds(device, 0, 1, bytes, share * filled);
}

Knobs fused_knobs(const Program& program, const fused::Tile& tile) {
  if (!program.reduces) return {{"steps", tile.steps}};
  return {{"team", tile.team},
          {"width", tile.width},
          {"steps", tile.steps},
          {"parts", tile.parts},
          {"held", is_held(tile.passes) ? 1 : 0}};
}

std::vector<Recipe> fast_expr(const Planning& planning, const Program& program, const Walk& walk) {
  const char* const name = !program.reduces ? "vectorised" : walk.across ? "columns" : "rows";
  std::vector<Recipe> recipes;
  double seconds = 0;
  const auto knobs_of = [&](const fused::Tile& tile) { return fused_knobs(program, tile); };
  const auto add = [&](const fused::Tile& tile) {
    // The tiles are ranked already, by more than the estimate knows.
    const bool walks_long_strips = walk.across && tile.parts > 1 && !is_held(tile.passes);
    seconds = std::max(seconds, fused_seconds(program, walk, tile, walks_long_strips ? 0.8 : 0.9,
                                              planning.device));
    recipes.push_back({{.name = name, .knobs = knobs_of(tile), .estimated_seconds = seconds},
                       {launch_of(planning.device, program, walk, tile)}});
  };
  for_asked_settings(planning.query, fast_tiles(program, walk, planning.device), knobs_of, add);
  return recipes;
}

Recipe split_expr(const Planning& planning, const Program& program, const Walk& walk,
                  fused::Tile tile) {
  const DeviceTraits& device = planning.device;
  const std::vector<fused::Pass> passes = passes_of(program, walk, Passes::reread);
  const fused::LaunchOptions options{.partial_count = tile.parts};
  Recipe recipe{{.name = "split",
                 .workspace_bytes =
                     static_cast<uint64_t>(walk.rows() * tile.parts * partial_bytes(program, walk)),
                 .estimated_seconds = fused_seconds(program, walk, tile, 0.9, device)}};
  for (; tile.stage < passes.size(); ++tile.stage) {
    if (tile.stage + 1 == passes.size() && passes.back().per_vector.empty()) tile.parts = 1;
    recipe.launches.push_back(launch_of(device, program, walk, tile, options));
    if (tile.stage > 0) recipe.algorithm.estimated_seconds += estimate_seconds(device, 0, 1, 0, 1);
  }
  return recipe;
}

/// It is the last resort, even where its many work-items would hide more latency.
Recipe general_expr(const Planning& planning, const Program& program, double slowest_other) {
  const Walk walk = scalar_walk(program);
  const fused::Tile tile = general_tile(program, walk, planning.device);
  const double seconds = fused_seconds(program, walk, tile, 0.4, planning.device);
  return {{.name = "general", .estimated_seconds = std::max(seconds, 1.1 * slowest_other)},
          {launch_of(planning.device, program, walk, tile, {.is_general = true})}};
}

std::vector<Recipe> plan_expr(const Planning& planning) {
  const Program program = fused::program_of(planning.problem);
  if (program.steps.empty()) return {{.algorithm = {.name = "general"}}};
  const Walk walk = vector_walk(program, planning.device);
  std::vector<Recipe> recipes = fast_expr(planning, program, walk);
  const double fast = recipes.empty() ? 0 : recipes.back().algorithm.estimated_seconds;
  if (const auto tile = split_tile(program, walk, planning.device)) {
    recipes.push_back(split_expr(planning, program, walk, *tile));
  }
  recipes.push_back(general_expr(planning, program, fast));
  return recipes;
}

}  // namespace

void define_expr(PlannerRegistry& registry) {
  registry["expr"] = {plan_expr, named({"general", "vectorised", "rows", "columns", "split"})};
}

}  // namespace assay::backend
