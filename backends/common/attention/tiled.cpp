// The portable kernels, which take every problem.
#include "backends/common/attention/algorithms.hpp"

namespace assay::backend {
namespace {

/// How a device makes the products of tile_rows.cl.
struct AttentionTiling {
  std::string algorithm;
  int group_size;
  int64_t own_rows;
  std::map<std::string, MacroValue> macros;
};

/// For a kernel that holds tiles of so many rows a head.
AttentionTiling attention_tiling(const AttentionPlan& plan, int64_t rows) {
  const DeviceTraits& device = plan.device;
  if (has_cpu_attention(device)) {
    const int64_t lanes = std::clamp<int64_t>(power_below(device.vector_width), 4, 16);
    // Half of the registers hold sums: AVX-512 has 32, and the others may have 16.
    const int64_t sums = lanes == 16 ? 16 : 8;
    const int64_t vectors = rows <= lanes ? 1 : sums / 4;
    return {"tiled_cpu",
            1,
            vectors * lanes,
            {{"ONE_ITEM", 1},
             {"LANES", lanes},
             {"OWN_VECTORS", vectors},
             {"STEP", vectors == 1 ? 8 : 4}}};
  }
  int side = 16;
  while (side * side > device.max_group_size) side /= 2;
  const int64_t widest =
      std::max({plan.geometry.head_size, plan.geometry.value_size, int64_t{128}});
  return {"tiled",
          side * side,
          4 * side,
          {{"ONE_ITEM", 0}, {"SIDE", side}, {"COLUMN_BLOCKS", power_above(widest) / (4 * side)}}};
}

/// With a work-group for each tile of so many rows of each key head.
Launch attention_tiled_launch(const AttentionPlan& plan, const KernelFile& file, int64_t rows,
                              const std::vector<Argument>& arguments) {
  const AttentionTiling tiling = attention_tiling(plan, rows);
  KernelSource kernel = plan.kernel(file);
  kernel.define(tiling.macros);
  kernel.define({{"GROUP_SIZE", tiling.group_size}});
  return {
      .kernel = std::move(kernel),
      .groups = plan.geometry.batches * plan.geometry.key_heads * ceil_div(rows, tiling.own_rows),
      .group_size = tiling.group_size,
      .arguments = plan.arguments(arguments)};
}

/// Tiles that are mostly empty, or too few for the device, take their full time.
double attention_tiled_seconds(const AttentionPlan& plan, const Launch& launch, double share) {
  const AttentionGeometry& g = plan.geometry;
  const int64_t rows = g.queries * g.group();
  const double filled =
      static_cast<double>(std::max<int64_t>(g.batches * g.key_heads * rows, 1)) /
      static_cast<double>(std::max<int64_t>(launch.groups, plan.device.compute_units) *
                          attention_tiling(plan, rows).own_rows);
  return plan.seconds(share * std::min(filled, 1.0), 0.5);
}

}  // namespace

bool has_cpu_attention(const DeviceTraits& device) {
  return device.is_cpu && device.shared_bytes >= 80 << 10;
}

void add_tiled_attention(std::vector<Recipe>& recipes, const AttentionPlan& plan) {
  const int64_t rows = plan.geometry.queries * plan.geometry.group();
  const int32_t has_lse = plan.problem.find("lse") != nullptr ? 1 : 0;
  const Launch launch =
      attention_tiled_launch(plan, kernel_text::attention_tiled_cl, rows,
                             {plan.place("y"), plan.place("lse"), bytes_of(has_lse)});
  recipes.push_back({{.name = attention_tiling(plan, rows).algorithm,
                      .estimated_seconds = attention_tiled_seconds(plan, launch, 0.3)},
                     {launch}});
}

void add_tiled_attention_backward(std::vector<Recipe>& recipes, const AttentionPlan& plan) {
  const AttentionGeometry& g = plan.geometry;
  const int64_t rows = g.queries * g.group();
  WorkspaceCursor workspace;
  const Place deltas = workspace.take(4 * plan.problem["lse"].element_count());
  const Launch of_queries =
      attention_tiled_launch(plan, kernel_text::attention_tiled_dq_cl, rows,
                             {plan.place("y"), plan.place("lse"), plan.place("dy"), deltas,
                              plan.place("dq"), plan.gradient_strides()});
  const Launch of_keys =
      attention_tiled_launch(plan, kernel_text::attention_tiled_dkv_cl, g.keys,
                             {plan.place("lse"), plan.place("dy"), deltas, plan.place("dk"),
                              plan.place("dv"), plan.gradient_strides()});
  recipes.push_back({{.name = attention_tiling(plan, rows).algorithm,
                      .workspace_bytes = workspace.bytes,
                      .estimated_seconds = attention_tiled_seconds(plan, of_queries, 0.2)},
                     {of_queries, of_keys}});
}

}  // namespace assay::backend
