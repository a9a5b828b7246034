#include "backends/common/reductions/fused_norm_backward.hpp"

#include <numeric>

#include "assay/op.hpp"
#include "backends/common/dialect/axes.hpp"
#include "backends/common/expr/formulas.hpp"
#include "backends/common/knobs.hpp"

namespace assay::backend {
namespace {

/// These have 128 registers each.
constexpr int64_t norm_items_per_unit = 512;
/// Of those, the most for rows and sums. Widening 16-bit elements takes some besides.
constexpr int64_t most_norm_registers = 96;
constexpr int64_t widening_registers = 24;

struct NormLayout {
  Axis rows;  ///< The views are x, dy and dx.
  int64_t length = 0;
  int64_t lanes = 1;
};

/// The words are those of norm_backward.cl.
struct NormTiling {
  int64_t team, steps, group_size;
  int64_t residents;  ///< Work-groups for each compute unit.
  bool loads_ahead;
  int64_t parts = 1;  ///< The work-groups of a cluster.

  Knobs knobs() const {
    Knobs knobs{{"team", team}, {"residents", residents}};
    if (parts > 1) knobs["parts"] = parts;
    return knobs;
  }
};

std::optional<NormLayout> norm_layout(const Problem& problem) {
  const Tensor& x = problem["x"];
  Views views{&x, &problem["dy"], &problem["dx"]};
  std::vector<int> axes(x.rank());
  std::iota(axes.begin(), axes.end(), 0);
  const auto split = axes.begin() + problem.attribute<int64_t>("axis");
  const Axes rows = merged(plain_axes(x.shape, views, {axes.begin(), split}), views.size());
  if (rows.size() > 1 || views[1]->dtype != x.dtype || views[2]->dtype != x.dtype) {
    return std::nullopt;
  }
  if (const Tensor* gain = problem.find("gain")) views.push_back(gain);
  const Axes along = merged(plain_axes(x.shape, views, {split, axes.end()}), views.size());
  if (along.size() > 1 || along[0].strides != Dims(views.size(), 1)) return std::nullopt;

  int64_t lanes = std::gcd(16 / size_of(x.dtype), along[0].extent);
  for (const int64_t pitch : rows[0].strides) lanes = std::gcd(lanes, pitch);
  for (const Tensor* view : views) {
    if (view->alignment < 16) lanes = std::gcd(lanes, view->alignment / size_of(view->dtype));
  }
  return NormLayout{rows[0], along[0].extent, lanes};
}

std::vector<NormTiling> norm_tilings(const Problem& problem, const NormLayout& layout,
                                     const DeviceTraits& device) {
  const int64_t vectors = layout.length / layout.lanes;
  const int64_t element_bytes = size_of(problem["x"].dtype);
  // For a team of this size that holds so many rows of x and dy.
  const auto registers = [&](int64_t team, int64_t rows) {
    const int64_t sums =
        (std::ssize(problem.outputs) - 1) * std::max<int64_t>(element_bytes / 4, 1);
    return ceil_div(vectors, team) *
           (2 * rows * ceil_div(layout.lanes * element_bytes, 4) + sums * layout.lanes);
  };
  const auto can_load_ahead = [&](int64_t team) {
    const bool widens = element_bytes == 2 && layout.lanes > 1;
    return registers(team, 2) + (widens ? widening_registers : 0) <= most_norm_registers;
  };
  // Neighbours read a whole sector together, and few rows are spread thinner.
  const auto is_enough = [&](int64_t team) {
    return can_load_ahead(team) && team * layout.lanes * element_bytes >= 64 &&
           layout.rows.extent * team >= int64_t{device.compute_units} * 256;
  };
  const int64_t largest =
      power_below(std::min<int64_t>(device.max_group_size, norm_items_per_unit));
  int64_t best = 1;
  while (best < std::min(vectors, largest) && !is_enough(best)) best *= 2;

  std::vector<NormTiling> tilings;
  for (const int64_t team : {best, 2 * best, best / 2}) {
    if (team < 1 || team > std::min(largest, power_above(vectors)) ||
        registers(team, 1) > most_norm_registers) {
      continue;
    }
    const int64_t group_size = std::max(team, power_below(usual_group_size(device)));
    const int64_t usual = norm_items_per_unit / group_size;
    for (const int64_t residents : {usual, usual + 1}) {
      tilings.push_back(
          {team, ceil_div(vectors, team), group_size, residents, can_load_ahead(team)});
    }
  }
  if (!tilings.empty() || !has_clusters(device)) return tilings;

  // Each turn waits for the cluster, which fewer steps would not repay. More take too many
  // registers.
  const int64_t usual_steps = 48 / std::max<int64_t>(layout.lanes * element_bytes, 4);
  for (const int64_t team : {128, 256, 512}) {
    const int64_t wanted = ceil_div(vectors, team * usual_steps);
    const int64_t parts = team == largest ? std::min(wanted, largest_cluster) : wanted;
    if (parts > largest_cluster || registers(team * parts, 1) > most_norm_registers) continue;
    tilings.push_back({team, ceil_div(vectors, team * parts), team, norm_items_per_unit / team,
                       can_load_ahead(team * parts), parts});
  }
  return tilings;
}

Recipe fused_norm_recipe(const Planning& planning, const NormLayout& layout,
                         const NormTiling& tiling) {
  const auto& [problem, query, device] = planning;
  const Tensor& x = problem["x"];
  const Tensor* gain = problem.find("gain");
  const DType real = ordinary_accumulator(problem);
  // As few groups as take the rows in the least number of turns.
  const int64_t tiles = ceil_div(layout.rows.extent, tiling.group_size / tiling.team);
  const int64_t clusters =
      ceil_div(tiles, ceil_div(tiles, resident_clusters(device, tiling.parts, tiling.residents)));

  FormulaScope scope(planning);
  std::map<std::string, Place> parts;
  std::vector<std::string> statements, inputs, outputs;
  for (const Tensor& output : problem.outputs) {
    if (output.name == "dx") continue;
    Dims shape = output.shape;
    shape.insert(shape.begin(), clusters);
    parts[output.name] = scope.add_temporary(inputs.emplace_back(output.name + "_parts"), shape);
    scope.add_leading_axes(outputs.emplace_back(output.name), 1);
    statements.push_back(concat(output.name, " = reduce_sum(", inputs.back(), ", 0)"));
  }
  Recipe recipe = fastest_of(scope.plan(join(statements, "; "), inputs, outputs, {}), device);

  const bool wide = needs_wide_index(device, problem);
  KernelSource kernel = dialect_kernel(kernel_text::norm_backward_cl, device, wide, real);
  kernel.define({{"X_TYPE", x.dtype},
                 {"GAIN_TYPE", gain != nullptr ? gain->dtype : x.dtype},
                 {"HAS_GAIN", gain != nullptr},
                 {"HAS_DGAIN", parts.contains("dgain")},
                 {"HAS_DBIAS", parts.contains("dbias")},
                 {"CENTRES", problem.op == "layer_norm_backward"},
                 {"PACKS", size_of(x.dtype) == 2 && layout.lanes > 1},
                 {"LOADS_AHEAD", tiling.loads_ahead},
                 {"LANES", layout.lanes},
                 {"STEPS", tiling.steps},
                 {"TEAM", tiling.team},
                 {"GROUP_SIZE", tiling.group_size},
                 {"CLUSTER", tiling.parts},
                 {"RESIDENTS", tiling.residents}});
  const Dims& pitches = layout.rows.strides;
  const layout::NormRows shape{.rows = layout.rows.extent,
                               .length = layout.length,
                               .x_pitch = pitches[0],
                               .dy_pitch = pitches[1],
                               .dx_pitch = pitches[2],
                               .clusters = clusters};
  const Launch pass{
      .kernel = kernel,
      .groups = clusters * tiling.parts,
      .group_size = static_cast<int>(tiling.group_size),
      .arguments = {
          operand_place(problem, "x"), gain != nullptr ? operand_place(problem, "gain") : Place{},
          operand_place(problem, "dy"), operand_place(problem, "dx"), parts["dgain"],
          parts["dbias"], real_bytes(problem.attribute<double>("epsilon"), real),
          real_bytes(1 / static_cast<double>(layout.length), real), struct_bytes(shape, wide)}};
  recipe.launches.insert(recipe.launches.begin(), pass);
  recipe.algorithm.name = "fused";
  recipe.algorithm.estimated_seconds = estimate_seconds(device, 0, 1, cost_of(problem).bytes, 0.9) +
                                       estimate_seconds(device, 0, 1, 0, 1);
  return recipe;
}

}  // namespace

std::vector<Recipe> plan_fused_norm_backward(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (device.is_cpu || problem.outputs.size() == 1 || problem["x"].element_count() == 0 ||
      problem.attribute<int64_t>("axis") == 0) {
    return {};
  }
  const std::optional<NormLayout> layout = norm_layout(problem);
  if (!layout) return {};
  std::vector<Recipe> recipes;
  add_settings(
      recipes, norm_tilings(problem, *layout, device), query,
      [&](const NormTiling& tiling) { return fused_norm_recipe(planning, *layout, tiling); });
  return recipes;
}

}  // namespace assay::backend
