// cross_entropy and its gradient.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/reductions/line_tiling.hpp"
#include "backends/common/reductions/softmax_terms.hpp"

namespace assay::backend {
namespace {

/// What one work-group gets of the memory, where too few run to fill a GPU.
constexpr double group_bytes_per_second = 35e9;

/// The views of cross_entropy.cl.
std::vector<std::string> loss_operands(const Problem& problem) {
  if (problem.op == "cross_entropy") return {"logits", "logits", "labels", "y"};
  return {"logits", "dlogits", "labels", "dy"};
}

int64_t loss_part_bytes(const Problem& problem) {
  return 3 * size_of(ordinary_accumulator(problem));
}

double loss_seconds(const Planning& planning, const LineTiling& tiling, const std::string& name) {
  const auto& [problem, query, device] = planning;
  const bool is_split = tiling.parts > 1 && !tiling.in_cluster;
  // The cache loses some of a row, the more the longer one group has it, and all between launches.
  const int64_t bytes_under_way = device.compute_units * std::max<int64_t>(1024 / tiling.team, 1) *
                                  tiling.length() * tiling.views.element_bytes;
  const double lost = is_split ? 0.5 : tiling.in_cluster || bytes_under_way < 24 << 20 ? 0.1 : 0.25;
  const bool rereads = problem.op != "cross_entropy" && !name.ends_with("_held");
  const double bytes = cost_of(problem).bytes * (rereads ? 1 + lost : 1);
  const double launch = estimate_seconds(device, 0, 1, 0, 1);
  double seconds = tiling_seconds(tiling, bytes, device) * (name == "cluster" ? 1.05 : 1);
  if (!device.is_cpu && tiling.team == tiling.group_size) {
    const auto groups = static_cast<double>(tiling.lines() * tiling.parts);
    seconds = std::max(seconds, launch + bytes / groups / group_bytes_per_second);
  }
  return is_split ? seconds + launch : seconds;
}

Recipe loss_recipe(const Planning& planning, const LineTiling& tiling, const std::string& name) {
  const auto& [problem, query, device] = planning;
  const std::vector<std::string> operands = loss_operands(problem);
  const bool is_gradient = problem.op != "cross_entropy";
  const bool is_split = tiling.parts > 1 && !tiling.in_cluster;
  const bool holds = name.ends_with("_held");
  const DType dtype = problem["logits"].dtype, real = ordinary_accumulator(problem);
  const double smoothing = problem.attribute<double>("label_smoothing");
  KernelSource kernel =
      dialect_kernel(kernel_text::cross_entropy_cl, device, tiling.views.wide_index, real);
  kernel.define({{"X_TYPE", dtype},
                 {"BACKWARD", false},
                 {"TINY_TERMS", is_gradient ? tiny_terms(dtype) : "NOT_AT_ALL"},
                 {"GRADIENT", is_gradient},
                 {"HOLDS", holds},
                 {"KEEPS_TERMS", holds && dtype == real},
                 {"SMOOTHS", smoothing > 0},
                 {"LABEL_TYPE", problem["labels"].dtype},
                 {"ROW_TYPE", problem[operands.back()].dtype}});

  Recipe recipe{{.name = name, .estimated_seconds = loss_seconds(planning, tiling, name)}};
  if (is_split) {
    recipe.algorithm.workspace_bytes = tiling.parts * tiling.lines() * loss_part_bytes(problem);
  }
  for (int32_t has_parts = 0; has_parts <= (is_split ? 1 : 0); ++has_parts) {
    std::vector<Argument> arguments;
    for (const std::string& each : operands) arguments.emplace_back(operand_place(problem, each));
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

/// A row for each cluster, in parts of about two batches for each item, or one if the rows are few.
std::vector<LineTiling> cluster_tilings(LineTiling tiling, const DeviceTraits& device) {
  const bool are_few = tiling.lines() * largest_cluster <= device.compute_units;
  constexpr int64_t batch = 4;
  const bool is_long = tiling.vectors() > 3 * batch * 256 * largest_cluster;
  std::vector<LineTiling> tilings;
  for (const int64_t team : is_long ? Dims{512, 256} : Dims{256, 512}) {
    tiling.team = tiling.group_size = team;
    const int64_t batches = ceil_div(tiling.vectors(), team * batch);
    tiling.parts = std::min(power_above(ceil_div(batches, are_few ? 1 : 2)), largest_cluster);
    tiling.batch = batch;
    tiling.in_cluster = true;
    if (tiling.views.repays_a_build()) tiling.even_out_batches();
    if (tiling.parts > 1) tilings.push_back(tiling);
  }
  return tilings;
}

std::vector<Recipe> plan_loss(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem["logits"].element_count() == 0) return {{{.name = "strided"}}};
  const Lines views = lines_of(planning, loss_operands(problem), 2).crossing(device);
  const Streaming streaming{.part_bytes = loss_part_bytes(problem),
                            .rereads = problem.op != "cross_entropy",
                            .widens = true};
  std::vector<Recipe> recipes;
  const auto add = [&](const std::string& name, const std::vector<LineTiling>& tilings) {
    add_settings(recipes, tilings, planning.query,
                 [&](const LineTiling& tiling) { return loss_recipe(planning, tiling, name); });
  };
  const std::vector<LineTiling> rows = streaming_tilings(views, Access::rows, streaming, device);
  if (streaming.rereads && !device.is_cpu) {
    // An f64 exp takes as many registers again.
    const int64_t held_bytes = views.element_bytes == 8 ? 16 : views.element_bytes;
    const Holding holding{
        .element_bytes = held_bytes, .long_element_bytes = held_bytes, .has_long_epilogue = true};
    for (const Access access : {Access::rows, Access::columns, Access::strided}) {
      std::vector<LineTiling> held = holding_tilings(views, access, holding, device);
      // A larger group would have a compute unit to itself, which would idle while it reduces.
      std::erase_if(held, [](const LineTiling& each) { return each.group_size > 512; });
      for (LineTiling& each : held) {
        if (each.residents == 0 && views.element_bytes == 8)
          each.residents = 1024 / each.group_size;
      }
      add(access_name(access) + "_held", held);
    }
  }
  add("rows", rows);
  if (!rows.empty() && has_clusters(device)) add("cluster", cluster_tilings(rows.front(), device));
  // A few rows of 16-bit elements give too few items, unless each takes single elements.
  if (views.element_bytes > 2 || element_count(views.kept) >= 32) {
    add("columns", streaming_tilings(views, Access::columns, streaming, device));
  }
  add("strided", streaming_tilings(views, Access::strided, streaming, device));
  return recipes;
}

std::vector<std::string> loss_algorithms(const DeviceTraits& device) {
  std::vector<std::string> names{"strided", "rows", "columns"};
  if (!device.is_cpu) names.insert(names.end(), {"rows_held", "columns_held", "strided_held"});
  if (has_clusters(device)) names.emplace_back("cluster");
  return names;
}

}  // namespace

void define_cross_entropy(PlannerRegistry& registry) {
  registry["cross_entropy"] = registry["cross_entropy_backward"] =
      with_packing({plan_loss, loss_algorithms});
}

}  // namespace assay::backend
