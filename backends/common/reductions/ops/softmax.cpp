// softmax and its two gradients.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/reductions/line_tiling.hpp"
#include "backends/common/reductions/softmax_terms.hpp"

namespace assay::backend {
namespace {

Launch softmax_launch(const KernelFile& file, const Planning& planning, const LineTiling& tiling,
                      std::vector<Argument> arguments) {
  const Problem& problem = planning.problem;
  const DType dtype = problem.outputs.front().dtype;
  KernelSource kernel =
      dialect_kernel(file, planning.device, tiling.views.wide_index, ordinary_accumulator(problem));
  kernel.define({{"X_TYPE", dtype},
                 {"TINY_TERMS", tiny_terms(dtype)},
                 {"BACKWARD", problem.op != "softmax"}});
  return tiling_launch(tiling, kernel, std::move(arguments));
}

/// The `a`, `b` and output of softmax_terms.cl.
std::vector<std::string> softmax_operands(const Problem& problem) {
  if (problem.op == "softmax") return {"x", "x", "y"};
  return {"y", "dy", "dx"};
}

std::vector<Argument> softmax_places(const Problem& problem) {
  std::vector<Argument> places;
  for (const std::string& name : softmax_operands(problem)) {
    places.emplace_back(operand_place(problem, name));
  }
  return places;
}

int64_t softmax_summary_bytes(const Problem& problem) {
  return 2 * size_of(ordinary_accumulator(problem));
}

Recipe held_softmax(const Planning& planning, const LineTiling& tiling) {
  const Problem& problem = planning.problem;
  Launch launch =
      softmax_launch(kernel_text::softmax_held_cl, planning, tiling, softmax_places(problem));
  const bool holds_long_line = tiling.residents > 0 && tiling.views.element_bytes == 2;
  launch.kernel.define({{"KEEPS_TERMS", problem.op == "softmax" && !holds_long_line}});
  return {{.name = access_name(tiling.access) + "_held",
           .estimated_seconds = tiling_seconds(tiling, cost_of(problem).bytes, planning.device)},
          {launch}};
}

Recipe online_softmax(const Planning& planning, const LineTiling& tiling) {
  const Problem& problem = planning.problem;
  const auto inputs = static_cast<double>(problem.inputs.size());
  const double bytes = cost_of(problem).bytes * (2 * inputs + 1) / (inputs + 1);
  Recipe recipe{{.name = access_name(tiling.access),
                 .estimated_seconds = tiling_seconds(tiling, bytes, planning.device)}};
  const bool is_split = tiling.parts > 1;
  if (is_split) {
    recipe.algorithm.workspace_bytes =
        tiling.parts * tiling.lines() * softmax_summary_bytes(problem);
  }
  for (int32_t has_parts = 0; has_parts <= (is_split ? 1 : 0); ++has_parts) {
    std::vector<Argument> arguments = softmax_places(problem);
    arguments.insert(arguments.end(),
                     {is_split ? workspace_place(0) : Place{}, bytes_of(has_parts)});
    recipe.launches.push_back(
        softmax_launch(kernel_text::softmax_online_cl, planning, tiling, arguments));
  }
  return recipe;
}

std::vector<Recipe> plan_softmax(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem.outputs.front().element_count() == 0) return {{{.name = "strided"}}};
  const Lines views = lines_of(planning, softmax_operands(problem), 3).crossing(device);
  const int64_t inputs = std::ssize(problem.inputs);
  // softmax holds its terms, unless the line is long and its elements are narrower.
  const int64_t input_bytes = inputs * views.element_bytes;
  const Holding holding{.element_bytes = std::max<int64_t>(input_bytes, 4),
                        .long_element_bytes = input_bytes};
  const Streaming online{.inputs = inputs,
                         .part_bytes = softmax_summary_bytes(problem),
                         .rereads = true,
                         .widens = true};
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    add_settings(recipes, holding_tilings(views, access, holding, device), query,
                 [&](const LineTiling& tiling) { return held_softmax(planning, tiling); });
    add_settings(recipes, streaming_tilings(views, access, online, device), query,
                 [&](const LineTiling& tiling) { return online_softmax(planning, tiling); });
  }
  return recipes;
}

Recipe cross_entropy_recipe(const Planning& planning, const LineTiling& tiling) {
  const Problem& problem = planning.problem;
  Recipe recipe{
      {.name = access_name(tiling.access),
       .estimated_seconds = tiling_seconds(tiling, cost_of(problem).bytes, planning.device)}};
  if (tiling.lines() == 0) return recipe;
  const int32_t has_wide_labels = problem["labels"].dtype == DType::i64 ? 1 : 0;
  recipe.launches = {
      softmax_launch(kernel_text::cross_entropy_backward_cl, planning, tiling,
                     {operand_place(problem, "y"), operand_place(problem, "dx"),
                      operand_place(problem, "labels"), bytes_of(has_wide_labels), fault_place()})};
  return recipe;
}

std::vector<Recipe> plan_cross_entropy(const Planning& planning) {
  const Lines views = lines_of(planning, {"y", "dx", "labels"}, 2).crossing(planning.device);
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    add_settings(recipes, mapping_tilings(views, access, planning.device), planning.query,
                 [&](const LineTiling& tiling) { return cross_entropy_recipe(planning, tiling); });
  }
  return recipes;
}

}  // namespace

void define_softmax(PlannerRegistry& registry) {
  registry["softmax"] = registry["softmax_backward"] = with_packing(
      {plan_softmax,
       named({"strided", "rows", "columns", "strided_held", "rows_held", "columns_held"})});
  registry["softmax_cross_entropy_backward"] =
      with_packing({plan_cross_entropy, named({"strided", "rows", "columns"})});
}

}  // namespace assay::backend
