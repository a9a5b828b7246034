// cumsum.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {
namespace {

int64_t scan_sum_bytes(DType dtype) { return std::max<int64_t>(size_of(dtype), 4); }

std::vector<LineTiling> scan_tilings(const Lines& views, Access access, DType dtype,
                                     const DeviceTraits& device) {
  std::vector<LineTiling> tilings;
  for (LineTiling tiling :
       streaming_tilings(views, access, {.part_bytes = scan_sum_bytes(dtype)}, device)) {
    // A CPU's items run one after another, and gain nothing from sharing a line.
    if (device.is_cpu) tiling.team = 1;
    tiling.parts = ceil_div(tiling.vectors(), tiling.part_vectors());
    // An item holds 128 bytes of sums, and no more vectors than its share has.
    const int64_t share =
        ceil_div(tiling.part_vectors() + (tiling.has_edges() ? 2 : 0), tiling.team);
    const int64_t most = std::clamp<int64_t>(128 / (tiling.lanes * scan_sum_bytes(dtype)), 2, 8);
    if (!device.is_cpu) tiling.batch = ceil_div(share, ceil_div(share, most));
    const auto same = [&](const LineTiling& other) { return other.knobs() == tiling.knobs(); };
    if (std::ranges::none_of(tilings, same)) tilings.push_back(tiling);
  }
  return tilings;
}

Recipe scan_recipe(const Planning& planning, const LineTiling& tiling) {
  const auto& [problem, query, device] = planning;
  const DType dtype = problem["x"].dtype;
  const bool is_split = tiling.parts > 1;
  KernelSource kernel = dialect_kernel(kernel_text::cumsum_cl, device, tiling.views.wide_index,
                                       dtype == DType::f64 ? dtype : DType::f32);
  kernel.define({{"X_TYPE", dtype},
                 {"SUM_TYPE", is_float(dtype) ? "real" : bits_type(scan_sum_bytes(dtype))},
                 {"WRAPS", is_integer(dtype)},
                 {"REVERSE", problem.attribute<bool>("reverse")},
                 {"EXCLUSIVE", problem.attribute<bool>("exclusive")},
                 {"CHAINED", tiling.access != Access::columns && tiling.width == 1},
                 {"EDGES", tiling.has_edges()},
                 {"ALONE", tiling.team == 1},
                 {"IS_SPLIT", is_split}});
  const double bytes = cost_of(problem).bytes * (is_split ? 1.5 : 1);
  Recipe recipe{{.name = access_name(tiling.access),
                 .estimated_seconds = tiling_seconds(tiling, bytes, device)}};
  if (is_split) {
    recipe.algorithm.workspace_bytes = tiling.parts * tiling.lines() * scan_sum_bytes(dtype);
  }
  for (int32_t only_totals = is_split ? 1 : 0; only_totals >= 0; --only_totals) {
    recipe.launches.push_back(
        tiling_launch(tiling, kernel,
                      {operand_place(problem, "x"), operand_place(problem, "y"),
                       is_split ? workspace_place(0) : Place{}, bytes_of(only_totals)}));
  }
  return recipe;
}

std::vector<Recipe> plan_cumsum(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem["x"].element_count() == 0) return {{{.name = "strided"}}};
  const Lines views = lines_of(planning, {"x", "y"}, 2);
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    add_settings(recipes, scan_tilings(views, access, problem["x"].dtype, device), query,
                 [&](const LineTiling& tiling) { return scan_recipe(planning, tiling); });
  }
  return recipes;
}

}  // namespace

void define_cumsum(PlannerRegistry& registry) {
  registry["cumsum"] = {plan_cumsum, named({"strided", "rows", "columns"})};
}

}  // namespace assay::backend
