// cross_entropy and its gradient.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {
namespace {

constexpr int64_t cached_row_bytes = 64 << 10;

/// The views of cross_entropy.cl.
std::vector<std::string> loss_operands(const Problem& problem) {
  if (problem.op == "cross_entropy") return {"logits", "logits", "labels", "y"};
  return {"logits", "dlogits", "labels", "dy"};
}

int64_t loss_part_bytes(const Problem& problem) {
  return 3 * size_of(ordinary_accumulator(problem));
}

Recipe loss_recipe(const Planning& planning, const LineTiling& tiling, bool in_cluster) {
  const auto& [problem, query, device] = planning;
  const std::vector<std::string> operands = loss_operands(problem);
  const bool is_gradient = problem.op != "cross_entropy";
  const DType dtype = problem["logits"].dtype, real = ordinary_accumulator(problem);
  const double smoothing = problem.attribute<double>("label_smoothing");
  KernelSource kernel =
      dialect_kernel(kernel_text::cross_entropy_cl, device, tiling.views.wide_index, real);
  // A sum of terms is at least 1, so only a gradient can show a subnormal one.
  kernel.define({{"X_TYPE", dtype},
                 {"BACKWARD", false},
                 {"DROPS_TINY_TERMS", dtype == DType::f16 || (!is_gradient && real == DType::f32)},
                 {"GRADIENT", is_gradient},
                 {"SMOOTHS", smoothing > 0},
                 {"LABEL_TYPE", problem["labels"].dtype},
                 {"ROW_TYPE", problem[operands.back()].dtype}});

  if (in_cluster) kernel.define({{"CLUSTER", tiling.parts}});

  const bool is_split = tiling.parts > 1 && !in_cluster;
  // The cache loses much of a long row that one group has to itself, and all between two launches.
  const int64_t part_bytes = tiling.part_vectors() * tiling.lanes * size_of(dtype);
  const double rereads = !is_gradient                    ? 0
                         : is_split                      ? 0.5
                         : part_bytes > cached_row_bytes ? 0.25
                                                         : 0;
  double seconds = tiling_seconds(tiling, cost_of(problem).bytes * (1 + rereads), device);
  if (is_split) seconds += estimate_seconds(device, 0, 1, 0, 1);
  if (in_cluster) seconds *= 1.05;
  Recipe recipe{
      {.name = in_cluster ? "cluster" : access_name(tiling.access), .estimated_seconds = seconds}};
  if (is_split) {
    recipe.algorithm.workspace_bytes = tiling.parts * tiling.lines() * loss_part_bytes(problem);
  }
  for (int32_t has_parts = 0; has_parts <= (is_split ? 1 : 0); ++has_parts) {
    std::vector<Argument> arguments;
    for (const std::string& name : operands) arguments.emplace_back(operand_place(problem, name));
    arguments.insert(arguments.end(), {is_split ? workspace_place(0) : Place{}, fault_place(),
                                       bytes_of(problem.attribute<int64_t>("ignore_index")),
                                       real_bytes(smoothing, real), real_bytes(1 - smoothing, real),
                                       bytes_of(has_parts)});
    recipe.launches.push_back(tiling_launch(tiling, kernel, std::move(arguments)));
  }
  // The groups of the first part are enough to make one number of each row.
  if (!is_gradient && is_split) recipe.launches.back().groups /= tiling.parts;
  return recipe;
}

/// A row for each cluster, in parts of about two batches for each item.
std::vector<LineTiling> cluster_tilings(LineTiling tiling, const DeviceTraits& device) {
  std::vector<LineTiling> tilings;
  const bool are_few = tiling.lines() * largest_cluster <= device.compute_units;
  for (const int64_t team : are_few ? Dims{1024, 512, 256} : Dims{256, 512}) {
    tiling.team = tiling.group_size = team;
    tiling.batch = 4;
    const int64_t batches = ceil_div(tiling.vectors(), team * tiling.batch);
    const int64_t parts = std::min(power_above(are_few ? batches : batches / 2), largest_cluster);
    for (tiling.parts = parts; tiling.parts >= std::max<int64_t>(parts / 4, 2); tiling.parts /= 2) {
      tilings.push_back(tiling);
    }
  }
  return tilings;
}

std::vector<Recipe> plan_loss(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem["logits"].element_count() == 0) return {{{.name = "strided"}}};
  const Lines views = lines_of(planning, loss_operands(problem), 2);
  const Streaming streaming{.part_bytes = loss_part_bytes(problem),
                            .rereads = problem.op != "cross_entropy",
                            .widens = true};
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::strided}) {
    const std::vector<LineTiling> tilings = streaming_tilings(views, access, streaming, device);
    add_settings(recipes, tilings, query,
                 [&](const LineTiling& tiling) { return loss_recipe(planning, tiling, false); });
    if (access != Access::rows || tilings.empty() || !has_clusters(device)) continue;
    add_settings(recipes, cluster_tilings(tilings.front(), device), query,
                 [&](const LineTiling& tiling) { return loss_recipe(planning, tiling, true); });
  }
  return recipes;
}

std::vector<std::string> loss_algorithms(const DeviceTraits& device) {
  if (has_clusters(device)) return {"strided", "rows", "cluster"};
  return {"strided", "rows"};
}

}  // namespace

void define_cross_entropy(PlannerRegistry& registry) {
  registry["cross_entropy"] = registry["cross_entropy_backward"] = {plan_loss, loss_algorithms};
}

}  // namespace assay::backend
