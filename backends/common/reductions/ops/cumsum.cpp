// cumsum.
#include <utility>

#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {
namespace {

int64_t scan_sum_bytes(const Lines& views) { return std::max<int64_t>(views.element_bytes, 4); }
/// For one total in the workspace; see cumsum_parts.cl.
int64_t scan_slot_bytes(const Lines& views) { return 2 * scan_sum_bytes(views); }

bool is_chained(const LineTiling& tiling) {
  return tiling.access != Access::columns && tiling.width == 1;
}

bool can_look_back(const DeviceTraits& device) {
  return device.compute_capability >= 70 && (device.runtime == Runtime::cuda || device.takes_ptx);
}

/// As many vectors as an item's registers hold. Each vector along a row has sums of its own too.
int64_t largest_scan_batch(const LineTiling& tiling) {
  const int64_t most = tiling.access == Access::rows ? 4 : 8;
  return std::clamp<int64_t>(128 / (tiling.lanes * scan_sum_bytes(tiling.views)), 2, most);
}

/// Leaves no part empty.
void cut_in_parts(LineTiling& tiling, int64_t parts) {
  tiling.parts = parts;
  tiling.parts = ceil_div(tiling.vectors() + tiling.edge_vectors, tiling.part_vectors());
}

std::vector<LineTiling> scan_tilings(const Lines& views, Access access,
                                     const DeviceTraits& device) {
  std::vector<LineTiling> tilings;
  // Along a row, each batch waits for the scan of the one before.
  const Streaming streaming{.part_bytes = scan_slot_bytes(views),
                            .part_vectors = access == Access::rows && !device.is_cpu ? 8 : 16};
  for (LineTiling tiling : streaming_tilings(views, access, streaming, device)) {
    // A CPU's items run one after another, and gain nothing from sharing a line.
    if (device.is_cpu) tiling.team = 1;
    // Each step costs a scan and 16-bit conversions, which an idle one does not repay.
    const bool leaves_a_step_idle =
        access == Access::rows && tiling.vectors() < 8 && tiling.vectors() % 2 == 1;
    if (!device.is_cpu && tilings.empty() && leaves_a_step_idle && tiling.lanes == 8 &&
        !tiling.has_edges()) {
      tiling.team = std::max(tiling.team, power_above(tiling.vectors()));
    }
    tiling.edge_vectors = tiling.has_edges() ? 2 : 0;
    cut_in_parts(tiling, tiling.parts);
    if (!device.is_cpu) {
      tiling.batch = largest_scan_batch(tiling);
      tiling.even_out_batches();
    }
    const auto same = [&](const LineTiling& other) { return other.knobs() == tiling.knobs(); };
    if (std::ranges::none_of(tilings, same)) tilings.push_back(tiling);
  }
  return tilings;
}

/// A batch for each part, unless the blocks would be too many to add up in every part. Along rows,
/// the waits cost more than a second reading does.
std::vector<LineTiling> look_back_tilings(LineTiling tiling) {
  if (is_chained(tiling) || tiling.parts == 1) return {};
  tiling.team = tiling.group_size / tiling.width;
  tiling.batch = largest_scan_batch(tiling);
  cut_in_parts(tiling, ceil_div(tiling.vectors(), tiling.batch * tiling.team));
  if (tiling.parts == 1 || tiling.parts > 16 * tiling.team * tiling.team) return {};
  return {tiling};
}

Recipe scan_recipe(const Planning& planning, const LineTiling& tiling, bool looks_back) {
  const auto& [problem, query, device] = planning;
  const Lines& views = tiling.views;
  const DType dtype = problem["x"].dtype;
  const bool is_split = tiling.parts > 1;
  const int64_t held = tiling.batch * tiling.lanes * scan_sum_bytes(views);
  KernelSource kernel = dialect_kernel(kernel_text::cumsum_cl, device, views.wide_index,
                                       dtype == DType::f64 ? dtype : DType::f32);
  kernel.define({{"X_TYPE", dtype},
                 {"SUM_TYPE", is_float(dtype) ? "real" : bits_type(scan_sum_bytes(views))},
                 {"WRAPS", is_integer(dtype)},
                 {"REVERSE", problem.attribute<bool>("reverse")},
                 {"EXCLUSIVE", problem.attribute<bool>("exclusive")},
                 {"CHAINED", is_chained(tiling)},
                 {"EDGES", tiling.has_edges()},
                 {"ALONE", tiling.team == 1},
                 {"IS_SPLIT", is_split},
                 {"LOOKS_BACK", looks_back},
                 {"RESIDENTS", (held > 64 ? 768 : 1024) / tiling.group_size}});
  const double bytes = cost_of(problem).bytes * (looks_back ? 1.2 : is_split ? 1.5 : 1);
  Recipe recipe{{.name = looks_back ? "look_back" : access_name(tiling.access),
                 .estimated_seconds = tiling_seconds(tiling, bytes, device)}};
  const int64_t blocks = looks_back ? ceil_div(tiling.parts, tiling.team) : 0;
  if (is_split) {
    recipe.algorithm.workspace_bytes =
        (tiling.parts + blocks) * tiling.lines() * scan_slot_bytes(views);
  }
  for (int32_t prepares = is_split ? 1 : 0; prepares >= 0; --prepares) {
    recipe.launches.push_back(
        tiling_launch(tiling, kernel,
                      {operand_place(problem, "x"), operand_place(problem, "y"),
                       is_split ? workspace_place(0) : Place{}, bytes_of(prepares)}));
  }
  if (looks_back) recipe.launches[0].groups = recipe.launches[1].groups / tiling.parts * blocks;
  return recipe;
}

std::vector<Recipe> plan_cumsum(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem["x"].element_count() == 0) return {{{.name = "strided"}}};
  const Lines views = lines_of(planning, {"x", "y"}, 2);
  std::vector<Recipe> recipes;
  bool is_first = true;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    const std::vector<LineTiling> tilings = scan_tilings(views, access, device);
    if (tilings.empty()) continue;
    if (std::exchange(is_first, false) && can_look_back(device)) {
      add_settings(recipes, look_back_tilings(tilings.front()), query,
                   [&](const LineTiling& tiling) { return scan_recipe(planning, tiling, true); });
    }
    add_settings(recipes, tilings, query,
                 [&](const LineTiling& tiling) { return scan_recipe(planning, tiling, false); });
  }
  return recipes;
}

std::vector<std::string> cumsum_algorithms(const DeviceTraits& device) {
  if (can_look_back(device)) return {"strided", "rows", "columns", "look_back"};
  return {"strided", "rows", "columns"};
}

}  // namespace

void define_cumsum(PlannerRegistry& registry) {
  registry["cumsum"] = with_packing({plan_cumsum, cumsum_algorithms});
}

}  // namespace assay::backend
