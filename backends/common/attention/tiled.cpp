// Planning for the tiled kernels: with portable products, which take every problem, and for the
// gradient on tensor cores too.
#include "backends/common/attention/algorithms.hpp"
#include "backends/common/attention/key_splits.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

/// How a device makes the products of tile_rows.cl.
struct AttentionTiling {
  std::string algorithm;
  int group_size;
  int64_t own_rows;
  double speed;  ///< As a share of the device's rate in f32.
  std::map<std::string, MacroValue> macros;
  int64_t shared_bytes = 0;  ///< Beyond what the kernel declares.

  bool is_on_tensor_cores() const { return algorithm == "mma"; }
};

/// For a kernel that holds tiles of so many rows a head.
AttentionTiling cpu_attention_tiling(const DeviceTraits& device, int64_t rows) {
  const int64_t lanes = std::clamp<int64_t>(power_below(device.vector_width), 4, 16);
  // Half of the registers hold sums: AVX-512 has 32, and the others may have 16.
  const int64_t sums = lanes == 16 ? 16 : 8;
  const int64_t vectors = rows <= lanes ? 1 : sums / 4;
  return {
      "tiled_cpu",
      1,
      vectors * lanes,
      0.7,
      {{"ON_CPU", 1}, {"LANES", lanes}, {"OWN_VECTORS", vectors}, {"STEP", vectors == 1 ? 8 : 4}}};
}

AttentionTiling portable_attention_tiling(const AttentionPlan& plan, int64_t rows) {
  if (has_cpu_attention(plan.device)) return cpu_attention_tiling(plan.device, rows);
  int side = 16;
  while (side * side > plan.device.max_group_size) side /= 2;
  const int64_t widest =
      std::max({plan.geometry.head_size, plan.geometry.value_size, int64_t{128}});
  return {"tiled",
          side * side,
          4 * side,
          0.2,
          {{"SIDE", side}, {"COLUMN_BLOCKS", power_above(widest) / (4 * side)}}};
}

AttentionTiling mma_attention_tiling(const AttentionPlan& plan) {
  constexpr int64_t rows = 64;
  const int64_t head = round_up(plan.geometry.head_size, 32);
  const int64_t value = round_up(plan.geometry.value_size, 32);
  const int64_t bytes = 2 * rows * (2 * (head + value) + 32);
  return {"mma",
          2 * rows,
          rows,
          0.2 * tensor_core_speedup(plan.element, Math::strict, plan.device),
          {{"ON_TENSOR_CORES", 1}, {"HEAD", head}, {"VALUE", value}, {"SHARED_BYTES", bytes}},
          bytes};
}

/// With a work-group for each tile of so many rows of each key head.
Launch attention_tiled_launch(const AttentionPlan& plan, const AttentionTiling& tiling,
                              const KernelFile& file, int64_t rows,
                              const std::vector<Argument>& arguments) {
  KernelSource kernel = plan.kernel(file);
  kernel.define(tiling.macros);
  kernel.define({{"GROUP_SIZE", tiling.group_size}});
  if (tiling.is_on_tensor_cores()) {
    plan.specialize(kernel);
    define_mma(kernel, plan.element, plan.element);
  }
  return {
      .kernel = std::move(kernel),
      .groups = plan.geometry.batches * plan.geometry.key_heads * ceil_div(rows, tiling.own_rows),
      .group_size = tiling.group_size,
      .shared_bytes = tiling.shared_bytes,
      .arguments = plan.arguments(arguments)};
}

/// The share of the device's rate that a launch reaches. Tiles that are mostly empty, or too few
/// for the device, take their full time.
double attention_tiled_speed(const AttentionPlan& plan, const AttentionTiling& tiling, int64_t rows,
                             int64_t splits = 1) {
  const int64_t heads = plan.geometry.batches * plan.geometry.key_heads * splits;
  const int64_t places =
      std::max<int64_t>(heads * ceil_div(rows, tiling.own_rows), plan.device.compute_units);
  return tiling.speed * static_cast<double>(std::max<int64_t>(heads * rows, 1)) /
         static_cast<double>(places * tiling.own_rows);
}

/// Enough for two work-groups on each compute unit of a GPU, while each has a few tiles of keys.
int64_t tiled_key_splits(const AttentionPlan& plan, const AttentionTiling& tiling, int64_t rows) {
  const AttentionGeometry& g = plan.geometry;
  const int64_t tiles = g.batches * g.key_heads * ceil_div(rows, tiling.own_rows);
  if (has_cpu_attention(plan.device) || tiles == 0 || g.value_size == 0 || tiling.group_size < 64)
    return 1;
  int64_t count = std::min(2 * plan.device.compute_units / tiles, g.keys / (2 * tiling.own_rows));
  while (count > 1 && !KeySplits(plan, count).fits_workspace()) count /= 2;
  return std::max<int64_t>(count, 1);
}

Recipe attention_backward_recipe(const AttentionPlan& plan, const AttentionTiling& of_queries,
                                 const AttentionTiling& of_keys) {
  const AttentionGeometry& g = plan.geometry;
  const int64_t rows = g.queries * g.group();
  WorkspaceCursor workspace;
  const Place deltas = workspace.take(4 * plan.problem["lse"].element_count());
  // The two kernels make three and four products, for the five that count.
  const double slowness = 0.6 / attention_tiled_speed(plan, of_queries, rows) +
                          0.8 / attention_tiled_speed(plan, of_keys, g.keys);
  Recipe recipe{{.name = of_keys.algorithm,
                 .workspace_bytes = workspace.bytes,
                 .estimated_seconds =
                     plan.seconds(1 / slowness, 0.4) + estimate_seconds(plan.device, 0, 1, 0, 1),
                 .contract = {.truncates = of_keys.is_on_tensor_cores()}},
                {attention_tiled_launch(plan, of_queries, kernel_text::attention_tiled_dq_cl, rows,
                                        {plan.place("y"), plan.place("lse"), plan.place("dy"),
                                         deltas, plan.place("dq"), plan.gradient_strides()})}};
  // A work-group waits for its tiles, so others must be there to work meanwhile: three, if their
  // sums leave the registers for that.
  const auto residents = [&](int64_t columns) {
    return of_keys.is_on_tensor_cores() && columns <= 128 ? 3 : 1;
  };
  recipe.launches.back().kernel.define(
      {{"RESIDENTS", residents(std::max(g.head_size, g.value_size))}});
  const auto add_launch = [&](bool makes_dk, bool makes_dv) {
    recipe.launches.push_back(
        attention_tiled_launch(plan, of_keys, kernel_text::attention_tiled_dkv_cl, g.keys,
                               {plan.place("lse"), plan.place("dy"), deltas, plan.place("dk"),
                                plan.place("dv"), plan.gradient_strides()}));
    recipe.launches.back().kernel.define({{"MAKES_DK", makes_dk},
                                          {"MAKES_DV", makes_dv},
                                          {"RESIDENTS", residents(g.head_size + g.value_size)}});
  };
  if (of_keys.is_on_tensor_cores() && g.head_size + g.value_size > 320) {
    add_launch(true, false);
    add_launch(false, true);
  } else {
    add_launch(true, true);
  }
  return recipe;
}

}  // namespace

bool has_cpu_attention(const DeviceTraits& device) {
  return device.is_cpu && device.shared_bytes >= 144 << 10;
}

void add_tiled_attention(std::vector<Recipe>& recipes, const AttentionPlan& plan) {
  const int64_t rows = plan.geometry.queries * plan.geometry.group();
  const AttentionTiling tiling = portable_attention_tiling(plan, rows);
  const int64_t count = tiled_key_splits(plan, tiling, rows);
  const KeySplits splits(plan, count);
  Launch launch = attention_tiled_launch(plan, tiling, kernel_text::attention_tiled_cl, rows,
                                         splits.results(tiling.own_rows));
  launch.kernel.define({{"IS_SPLIT", count > 1}});
  launch.groups *= count;
  const double speed = attention_tiled_speed(plan, tiling, rows, count);
  recipes.push_back({{.name = tiling.algorithm,
                      .estimated_seconds = plan.seconds(speed, 0.5) + splits.merge_seconds()},
                     {launch}});
  splits.add_merge(recipes.back());
}

void add_tiled_attention_backward(std::vector<Recipe>& recipes, const AttentionPlan& plan) {
  const AttentionGeometry& g = plan.geometry;
  recipes.push_back(
      attention_backward_recipe(plan, portable_attention_tiling(plan, g.queries * g.group()),
                                portable_attention_tiling(plan, g.keys)));
}

void add_attention_backward_mma(std::vector<Recipe>& recipes, const AttentionPlan& plan) {
  constexpr int64_t table_bytes = 8 << 10;
  const AttentionTiling tiling = mma_attention_tiling(plan);
  if (plan.suits_mma({"q", "k", "v", "dy", "dq", "dk", "dv"}) &&
      tiling.shared_bytes + table_bytes <= plan.device.shared_bytes) {
    recipes.push_back(attention_backward_recipe(plan, tiling, tiling));
  }
}

}  // namespace assay::backend
