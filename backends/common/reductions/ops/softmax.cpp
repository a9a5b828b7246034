// softmax and its two gradients.
#include "assay/op.hpp"
#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/reductions/sweep.hpp"

namespace assay::backend {
namespace {

KernelSource softmax_kernel(std::string entry, const Planning& planning, const Sweep& sweep) {
  const Problem& problem = planning.problem;
  KernelSource kernel = dialect_kernel(std::move(entry), planning.device, sweep.views.wide_index,
                                       ordinary_accumulator(problem));
  kernel.defines.insert({{"X_TYPE", kernel_type(problem.outputs.front().dtype)},
                         {"IS_F16", flag(problem.outputs.front().dtype == DType::f16)},
                         {"Element", "X_TYPE"},
                         {"BACKWARD", flag(problem.op != "softmax")}});
  return kernel;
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

Recipe held_softmax(const Planning& planning, const Sweep& sweep) {
  const Problem& problem = planning.problem;
  return {{.name = access_name(sweep.access) + "_held",
           .estimated_seconds = sweep_seconds(sweep, cost_of(problem).bytes, planning.device)},
          {sweep_launch(sweep, softmax_kernel("softmax_held", planning, sweep),
                        {kernel_text::softmax_terms_cl, kernel_text::softmax_held_cl},
                        softmax_places(problem))}};
}

Recipe online_softmax(const Planning& planning, const Sweep& sweep) {
  const Problem& problem = planning.problem;
  const auto inputs = static_cast<double>(problem.inputs.size());
  const double bytes = cost_of(problem).bytes * (2 * inputs + 1) / (inputs + 1);
  Recipe recipe{{.name = access_name(sweep.access),
                 .estimated_seconds = sweep_seconds(sweep, bytes, planning.device)}};
  const bool is_split = sweep.parts > 1;
  if (is_split) {
    recipe.algorithm.workspace_bytes = sweep.parts * sweep.lines() * softmax_summary_bytes(problem);
  }
  for (int64_t has_parts = 0; has_parts <= (is_split ? 1 : 0); ++has_parts) {
    std::vector<Argument> arguments = softmax_places(problem);
    arguments.insert(arguments.end(), {is_split ? workspace_place(0) : Place{},
                                       index_bytes(Dims{has_parts}, false)});
    recipe.launches.push_back(
        sweep_launch(sweep, softmax_kernel("softmax_online", planning, sweep),
                     {kernel_text::softmax_terms_cl, kernel_text::softmax_online_cl}, arguments));
  }
  return recipe;
}

std::vector<Recipe> plan_softmax(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem.outputs.front().element_count() == 0) return {{{.name = "strided"}}};
  const LinedViews views = lined_views(problem, softmax_operands(problem), 3);
  const int64_t inputs = std::ssize(problem.inputs);
  const int64_t held_bytes = inputs * size_of(ordinary_accumulator(problem));
  const Streaming online{
      .inputs = inputs, .part_bytes = softmax_summary_bytes(problem), .rereads = true};
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::columns, Access::strided}) {
    add_settings(recipes, holding_sweeps(views, access, {.element_bytes = held_bytes}, device),
                 query, [&](const Sweep& sweep) { return held_softmax(planning, sweep); });
    add_settings(recipes, streaming_sweeps(views, access, online, device), query,
                 [&](const Sweep& sweep) { return online_softmax(planning, sweep); });
  }
  return recipes;
}

Recipe cross_entropy_recipe(const Planning& planning, const Sweep& sweep) {
  const Problem& problem = planning.problem;
  Recipe recipe{
      {.name = access_name(sweep.access),
       .estimated_seconds = sweep_seconds(sweep, cost_of(problem).bytes, planning.device)}};
  if (sweep.lines() == 0) return recipe;
  const Dims has_wide_labels = {problem["labels"].dtype == DType::i64 ? 1 : 0};
  recipe.launches = {sweep_launch(
      sweep, softmax_kernel("cross_entropy_backward", planning, sweep),
      {kernel_text::faults_cl, kernel_text::cross_entropy_backward_cl},
      {operand_place(problem, "y"), operand_place(problem, "dx"), operand_place(problem, "labels"),
       index_bytes(has_wide_labels, false), fault_place()})};
  return recipe;
}

std::vector<Recipe> plan_cross_entropy(const Planning& planning) {
  const LinedViews views = lined_views(planning.problem, {"y", "dx", "labels"}, 2);
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::strided}) {
    add_settings(recipes, streaming_sweeps(views, access, {}, planning.device), planning.query,
                 [&](const Sweep& sweep) { return cross_entropy_recipe(planning, sweep); });
  }
  return recipes;
}

}  // namespace

void define_softmax(PlannerRegistry& registry) {
  registry["softmax"] = registry["softmax_backward"] = {
      plan_softmax,
      named({"strided", "rows", "columns", "strided_held", "rows_held", "columns_held"})};
  registry["softmax_cross_entropy_backward"] = {plan_cross_entropy, named({"strided", "rows"})};
}

}  // namespace assay::backend
