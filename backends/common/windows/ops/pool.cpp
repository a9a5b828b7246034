// The algorithms of max and average pooling, and of their gradients.
#include <algorithm>
#include <numeric>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/dialect/scale.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/subproblem.hpp"
#include "backends/common/windows/cost.hpp"
#include "backends/common/windows/pooling.hpp"

namespace assay::backend {
namespace {

constexpr int64_t most_unrolled_taps = 25;
constexpr int64_t least_team_taps = 16;

/// The most taps that a window has on this axis, or for a gradient the most windows at an element.
int64_t most_members(const Pooling& pool, const PoolAxis& axis) {
  if (!pool.is_backward) return axis.taps;
  return ceil_div(axis.taps, axis.stride / std::gcd(axis.stride, axis.dilation));
}

double most_members(const Pooling& pool) {
  double members = 1;
  for (const PoolAxis& axis : pool.axes) members *= static_cast<double>(most_members(pool, axis));
  return members;
}

/// Of the general kernel, in a work-item that has a whole window.
double gather_instructions(const Pooling& pool, int64_t lanes) {
  return most_members(pool) * static_cast<double>(10 + 4 * lanes);
}

Launch gather_launch(const Pooling& pool, int64_t lanes, int64_t team) {
  KernelSource kernel = pool.kernel(
      pool.is_backward ? kernel_text::pool_gather_backward_cl : kernel_text::pool_gather_cl,
      /*is_general=*/lanes == 1 && team == 1);
  kernel.define({{"LANES", lanes}, {"Y_LANES", lanes}, {"HAS_TEAMS", team > 1}});
  const int64_t most_w = most_members(pool, pool.axes[0]);
  const int64_t most_h = most_members(pool, pool.axes[1]);
  if (lanes > 1 && team == 1 && most_w * most_h <= most_unrolled_taps) {
    kernel.define({{"MOST_W", most_w}, {"MOST_H", most_h}});
  }
  Launch launch = pool.launch(std::move(kernel), {.channels = lanes, .team = team});
  if (!pool.is_backward) launch.arguments.emplace_back(bytes_of<int32_t>(exponent_of(team)));
  return launch;
}

Recipe gather_recipe(const Pooling& pool, int64_t lanes) {
  const bool is_unrolled = lanes > 1 && most_members(pool) <= most_unrolled_taps;
  const double seconds =
      window_seconds(pool.problem, pool.device, pool.tile_count({.channels = lanes}),
                     (lanes > 1 ? 120 : 240) + gather_instructions(pool, lanes),
                     lanes > 1 ? 0.85 : 0.35, is_unrolled ? 1 : most_members(pool));
  return pool.recipe(
      {.name = lanes > 1 ? "channels_last" : "strided", .estimated_seconds = seconds},
      gather_launch(pool, lanes, 1));
}

/// For large windows, which are too few to fill the device or too far apart to load together.
void add_team_recipes(const Pooling& pool, const Query& query, int64_t lanes,
                      std::vector<Recipe>& recipes) {
  const int64_t taps = pool.geometry.taps();
  if (pool.is_backward || taps < least_team_taps) return;
  const int64_t windows = pool.tile_count({.channels = lanes});
  const int64_t group_size = usual_group_size(pool.device);
  const auto allowed = [&](int64_t team) {
    const int64_t most = std::min({team, taps / 4, group_size});
    return power_below(std::max<int64_t>(most, 2));
  };
  // Scalar loads want a whole warp on one row.
  const int64_t guess =
      allowed(std::max<int64_t>(2 * items_to_fill(pool.device) / windows, lanes > 1 ? 2 : 32));
  const bool coalesces = lanes > 1 || pool.x.strides.back() == 1;
  for (const int64_t team : knob_values(query, guess, {allowed(guess / 2), allowed(guess * 2)})) {
    const double turns = 2 * gather_instructions(pool, lanes) / static_cast<double>(team);
    const double seconds = window_seconds(pool.problem, pool.device, windows * team,
                                          static_cast<double>(130 + 30 * lanes) + turns,
                                          coalesces && !pool.device.is_cpu ? 0.75 : 0.15,
                                          static_cast<double>(1 + ceil_div(taps, 4 * team)));
    recipes.push_back(
        pool.recipe({.name = "team", .knobs = {{"team", team}}, .estimated_seconds = seconds},
                    gather_launch(pool, lanes, team)));
  }
}

Recipe planar_recipe(const Pooling& pool, int64_t lanes, int64_t columns, int64_t rows) {
  const PoolAxis& w = pool.axes[0];
  const PoolAxis& h = pool.axes[1];
  KernelSource kernel = pool.kernel(
      pool.is_backward ? kernel_text::pool_planar_backward_cl : kernel_text::pool_planar_cl,
      /*is_general=*/false);
  for (const auto& [name, axis] : {std::pair{"W", w}, {"H", h}}) {
    kernel.define({{concat("TAPS_", name), axis.taps},
                   {concat("STRIDE_", name), axis.stride},
                   {concat("DILATION_", name), axis.dilation},
                   {concat("PAD_", name), axis.pad.before}});
  }
  const int64_t y_lanes = pool.is_backward ? 1 : pool.window_lanes(pool.x.rank() - 1, columns);
  kernel.define({{"ROWS", rows}, {"COLUMNS", columns}, {"LANES", lanes}, {"Y_LANES", y_lanes}});
  const PoolTile tile =
      pool.is_backward ? PoolTile{columns * w.stride, rows * h.stride} : PoolTile{columns, rows};
  const double instructions = 120 + 3 * static_cast<double>(rows * columns * pool.geometry.taps());
  // The cache serves a load more slowly the more vectors lie between neighbouring work-items.
  const int64_t spread =
      (w.output > columns ? columns * w.stride : w.input * rows * h.stride) / lanes;
  const double share =
      (lanes > 1 ? 0.9 : 0.7) * 8 / static_cast<double>(std::max<int64_t>(spread, 8));
  return pool.recipe(
      {.name = "planar",
       .knobs = {{"rows", rows}},
       .estimated_seconds = window_seconds(pool.problem, pool.device, pool.tile_count(tile),
                                           instructions, share, 1)},
      pool.launch(std::move(kernel), tile));
}

void add_planar_recipes(const Pooling& pool, const Query& query, std::vector<Recipe>& recipes) {
  const PoolAxis& w = pool.axes[0];
  const PoolAxis& h = pool.axes[1];
  if (pool.x.strides.back() != 1 || std::max(w.stride, h.stride) > 8 ||
      std::max(w.span(), h.span()) > 16) {
    return;
  }
  const int64_t lanes = Pooling::lanes_along(pool.x, pool.x.rank() - 1, 16 / size_of(pool.x.dtype));
  const int64_t columns = lanes / std::gcd(lanes, w.stride);
  // A work-item's share of x must stay in registers, as must its results.
  const auto fits = [&](int64_t rows, int64_t most_results) {
    const int64_t under = ((rows - 1) * h.stride + h.span()) * (columns * w.stride + w.span() - 1);
    const int64_t results = rows * columns * (pool.is_backward ? h.stride * w.stride : 1);
    return under <= 160 && results <= most_results * (pool.is_backward ? 2 : 1);
  };
  if (!fits(1, 32)) return;
  Dims choices = {1};
  int64_t guess = 1;
  for (int64_t rows = 2; rows <= 8 && rows / 2 < h.output && fits(rows, 32); rows *= 2) {
    choices.push_back(rows);
    const bool fills = pool.device.is_cpu ||
                       pool.y.element_count() / (rows * columns) >= items_to_fill(pool.device);
    if (rows <= 4 && fits(rows, 16) && fills) guess = rows;
  }
  const size_t first = recipes.size();
  for (const int64_t rows : knob_values(query, guess, choices)) {
    recipes.push_back(planar_recipe(pool, lanes, columns, rows));
    // The estimate cannot tell them apart as well as the guess does.
    recipes.back().algorithm.estimated_seconds = recipes[first].algorithm.estimated_seconds;
  }
}

std::vector<Recipe> pool_recipes(const Pooling& pool, const Query& query) {
  std::vector<Recipe> recipes = {gather_recipe(pool, 1)};
  if (pool.x.element_count() == 0) return recipes;
  const int64_t widest = 16 / std::max(size_of(pool.x.dtype), size_of(pool.y.dtype));
  const int64_t lanes = pool.window_lanes(1, Pooling::lanes_along(pool.x, 1, widest));
  if (lanes > 1) recipes.push_back(gather_recipe(pool, lanes));
  add_planar_recipes(pool, query, recipes);
  add_team_recipes(pool, query, lanes, recipes);
  return recipes;
}

/// A sum is scaled before it is divided, so it must not saturate.
bool pool_suits_fixed_point(const Pooling& pool) {
  if (pool.device.runtime != Runtime::opencl || !pool.rescales || !is_byte_integer(pool.x.dtype) ||
      !is_byte_integer(pool.y.dtype)) {
    return false;
  }
  const ScaledTerm sum{{pool.x.scale() / pool.y.scale()}, pool.largest_value()};
  return suits_fixed_point({sum}) &&
         (pool.takes_maximum || sum.scale.factor * sum.magnitude <= 0x1p22);
}

/// A window that is the whole image makes the pool a reduction, whose kernels load whole vectors.
std::optional<Recipe> reduction_recipe(const Pooling& pool) {
  const auto covers_all = [](const PoolAxis& axis) {
    return axis.taps == axis.input && axis.span() == axis.input && axis.output == 1 &&
           axis.pad.before == 0 && axis.pad.after == 0;
  };
  if (pool.is_backward || pool.indices != nullptr || !is_float(pool.x.dtype) ||
      pool.y.dtype != pool.x.dtype || pool.x.channel_block * pool.y.channel_block > 1 ||
      pool.geometry.taps() < least_team_taps || !std::ranges::all_of(pool.axes, covers_all)) {
    return std::nullopt;
  }
  Dims axes(pool.x.rank() - 2);
  std::iota(axes.begin(), axes.end(), 2);
  const Problem inner = resolve({.op = pool.takes_maximum ? "reduce_max" : "reduce_mean",
                                 .inputs = {pool.x},
                                 .outputs = {pool.y},
                                 .attributes = {{"axes", axes}, {"keep_dims", true}}});
  const std::vector places{operand_place(pool.problem, "x"), operand_place(pool.problem, "y")};
  Recipe recipe = fastest_of(plan_subproblem({inner, {}, pool.device}, places, 0), pool.device);
  recipe.algorithm.name = "reduction";
  recipe.algorithm.knobs.clear();
  return recipe;
}

std::vector<Recipe> plan_pool(const Planning& planning) {
  const Pooling pool(planning, false);
  std::vector<Recipe> recipes = pool_recipes(pool, planning.query);
  if (std::optional<Recipe> reduction = reduction_recipe(pool)) recipes.push_back(*reduction);
  if (pool_suits_fixed_point(pool)) {
    Recipe fixed = std::ranges::min(pool_recipes({planning, true}, {}), {}, [](const Recipe& each) {
      return each.algorithm.estimated_seconds;
    });
    fixed.algorithm.name = "fixed_point";
    fixed.algorithm.knobs.clear();
    fixed.algorithm.estimated_seconds *= fixed_point_handicap;
    recipes.push_back(fixed);
  }
  return recipes;
}

std::vector<std::string> pool_names(const DeviceTraits& device) {
  std::vector<std::string> names = {"strided", "channels_last", "planar", "team", "reduction"};
  if (device.runtime == Runtime::opencl) names.emplace_back("fixed_point");
  return names;
}

}  // namespace

void define_pool(PlannerRegistry& registry) {
  for (const char* op : {"max_pool", "max_pool_backward", "avg_pool", "avg_pool_backward"}) {
    registry[op] = {plan_pool, pool_names};
  }
}

}  // namespace assay::backend
