// cross_entropy and its gradient.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {
namespace {

/// The views of cross_entropy.cl.
std::vector<std::string> loss_operands(const Problem& problem) {
  if (problem.op == "cross_entropy") return {"logits", "logits", "labels", "y"};
  return {"logits", "dlogits", "labels", "dy"};
}

int64_t loss_part_bytes(const Problem& problem) {
  return 3 * size_of(ordinary_accumulator(problem));
}

Recipe loss_recipe(const Planning& planning, const LineTiling& tiling) {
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

  const bool is_split = tiling.parts > 1;
  Recipe recipe{{.name = access_name(tiling.access),
                 .estimated_seconds = tiling_seconds(tiling, cost_of(problem).bytes, device)}};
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
  if (!is_gradient) recipe.launches.back().groups /= tiling.parts;
  return recipe;
}

std::vector<Recipe> plan_loss(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  if (problem["logits"].element_count() == 0) return {{{.name = "strided"}}};
  const Lines views = lines_of(planning, loss_operands(problem), 2);
  const Streaming streaming{.part_bytes = loss_part_bytes(problem), .rereads = true};
  std::vector<Recipe> recipes;
  for (const Access access : {Access::rows, Access::strided}) {
    add_settings(recipes, streaming_tilings(views, access, streaming, device), query,
                 [&](const LineTiling& tiling) { return loss_recipe(planning, tiling); });
  }
  return recipes;
}

}  // namespace

void define_cross_entropy(PlannerRegistry& registry) {
  registry["cross_entropy"] =
      registry["cross_entropy_backward"] = {plan_loss, named({"strided", "rows"})};
}

}  // namespace assay::backend
