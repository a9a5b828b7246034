// The algorithms of grouped_matmul: the tiled kernels of matmul, behind a table of row tiles that
// the device makes from the offsets.
#include <algorithm>

#include "backends/common/knobs.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/lower.hpp"
#include "backends/common/products/schedule.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/products/kernels/row_tiles.h"
}

namespace {

Contraction lower_grouped(const Problem& problem, const DeviceTraits& device) {
  Contraction c = lower_matrices(problem);
  c.allows_tf32 = problem.math >= Math::tf32;
  c.prefers_wide_index = needs_wide_index(device, problem);
  for (View* view : c.views()) view->group.resize(1, 0);
  // A group may start at any row, which must then be aligned as the first is.
  c.a.group = {c.a.outer};
  c.y.group = {c.y.outer};
  c.row_tiles = workspace_place(0);
  return c;
}

/// With the arguments that both kernels start with.
Launch grouped_launch(const KernelFile& file, const Contraction& c, int64_t items,
                      const Planning& planning) {
  const Problem& problem = planning.problem;
  const bool wide = needs_wide_index(c);
  KernelSource kernel = dialect_kernel(file, planning.device, wide);
  kernel.define({{"OFFSET_TYPE", problem["offsets"].dtype}, {"Y_TYPE", c.y.dtype}});
  const layout::GroupedShape shape{.groups = c.group_count(),
                                   .rows = c.batch,
                                   .columns = c.columns,
                                   .depth = c.channels,
                                   .tile_rows = c.tile_m,
                                   .tiles = c.row_tile_count,
                                   .offsets_stride = problem["offsets"].strides[0],
                                   .a_row_stride = c.a.outer,
                                   .a_depth_stride = c.a.channel,
                                   .b_group_stride = c.b.group[0],
                                   .b_depth_stride = c.b.channel,
                                   .b_column_stride = c.b.outer,
                                   .y_row_stride = c.y.outer,
                                   .y_column_stride = c.y.channel};
  return launch_per_item(
      kernel, items, planning.device,
      {operand_place(problem, "offsets"), c.y.place, fault_place(), struct_bytes(shape, wide)});
}

Recipe grouped_direct_recipe(const Contraction& c, const Planning& planning) {
  Launch launch = grouped_launch(kernel_text::grouped_direct_cl, c, c.batch * c.columns, planning);
  launch.kernel.define({{"A_TYPE", c.a.dtype}});
  launch.arguments.insert(launch.arguments.end(), {c.a.place, c.b.place});
  const Cost cost = cost_of(planning.problem);
  return {
      {.name = "direct",
       .estimated_seconds = estimate_seconds(planning.device, cost.flops, 0.015, cost.bytes, 0.3)},
      {launch}};
}

struct GroupedSetting {
  Tile tile;
  double seconds;

  Knobs knobs() const { return {{"tile_m", tile.m}, {"tile_n", tile.n}}; }
};

/// Fastest first, for groups of unequal sizes: the last tile of each is then half full.
std::vector<GroupedSetting> grouped_settings(const Contraction& c, const Engine& engine,
                                             const Planning& planning) {
  const DeviceTraits& device = planning.device;
  if (engine.tiles(c, device).empty()) return {};
  const int64_t groups = std::min(c.group_count(), c.batch);
  Contraction typical = c;
  typical.batch = ceil_div(c.batch, groups);
  std::vector<GroupedSetting> settings;
  for (const Tile& tile : engine.tiles(typical, device)) {
    const int64_t down = device.is_cpu ? groups * ceil_div(typical.batch, tile.m)
                                       : std::max(groups, c.batch / tile.m + groups / 2);
    const int64_t turns = ceil_div(down * ceil_div(c.columns, tile.n), device.compute_units);
    // The rows of a tile that lie far past its group's end cost little.
    const int64_t rows =
        device.is_cpu
            ? tile.m
            : std::min<int64_t>(tile.m, std::max<int64_t>(typical.batch + 32, tile.m * 3 / 4));
    const double flops = 2.0 * static_cast<double>(rows) * tile.n *
                         static_cast<double>(c.depth() + tile.overhead) *
                         static_cast<double>(turns * device.compute_units);
    settings.push_back(
        {tile, estimate_seconds(device, 0, 1, 0, 1) +
                   estimate_seconds(device, flops, std::min(tile.speed, tile.fetch_speed),
                                    cost_of(planning.problem).bytes, 0.85)});
  }
  std::ranges::stable_sort(settings, {}, &GroupedSetting::seconds);
  return settings;
}

Recipe grouped_tiled_recipe(Contraction c, const Engine& engine, const GroupedSetting& setting,
                            const Planning& planning) {
  // The most that any offsets can need: each group may end just after the start of a tile.
  c.tile_m = setting.tile.m;
  c.row_tile_count = std::min(c.batch, (c.batch + c.group_count() * (c.tile_m - 1)) / c.tile_m);
  const bool wide = needs_wide_index(c);
  Launch table = grouped_launch(kernel_text::row_tiles_cl, c,
                                c.row_tile_count * usual_group_size(planning.device), planning);
  table.arguments.insert(table.arguments.end(),
                         {struct_bytes(divisor(c.tile_m), wide), c.row_tiles});
  return {{.name = engine.name(),
           .workspace_bytes = c.row_tile_count * struct_bytes(layout::RowTile{}, wide).size(),
           .estimated_seconds = setting.seconds,
           .contract = engine.contract(c)},
          {table, engine.launch(c, setting.tile, planning.device)}};
}

Recipes plan_grouped_matmul(const Planning& planning) {
  const Contraction c = lower_grouped(planning.problem, planning.device);
  Recipes recipes = {grouped_direct_recipe(c, planning)};
  if (c.depth() == 0 || c.output_count() == 0) return recipes;
  for (const Engine* engine : engines_for(planning.device)) {
    if (!engine->takes_row_tiles() || !planning.query.allows(engine->name())) continue;
    add_settings(recipes, grouped_settings(c, *engine, planning), planning.query,
                 [&](const GroupedSetting& setting) {
                   return grouped_tiled_recipe(c, *engine, setting, planning);
                 });
  }
  return recipes;
}

}  // namespace

void define_grouped_matmul(PlannerRegistry& registry) {
  registry["grouped_matmul"] = {plan_grouped_matmul, [](const DeviceTraits& device) {
                                  std::vector<std::string> names = {"direct"};
                                  for (const Engine* engine : engines_for(device)) {
                                    if (engine->takes_row_tiles()) names.push_back(engine->name());
                                  }
                                  return names;
                                }};
}

}  // namespace assay::backend
