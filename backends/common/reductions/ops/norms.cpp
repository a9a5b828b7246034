// The norms and their gradients: their defining formula as fused expressions, and `fused`.
#include "assay/ops/norm.hpp"
#include "backends/common/expr/formulas.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/reductions/fused_norm_backward.hpp"

namespace assay::backend {
namespace {

using Names = std::vector<std::string>;

/// One expression that computes `outputs` from the op's inputs and the statements in `given`.
std::vector<Recipe> plan_statements(const FormulaScope& scope, const Problem& problem, Names given,
                                    const Names& outputs, const Query& query) {
  for (const Tensor& input : problem.inputs) given.push_back(input.name);
  std::vector<Statement> taken;
  const auto is_read = [&](const std::string& name) {
    return std::ranges::any_of(taken, [&](const Statement& later) { return later.reads(name); });
  };
  std::string formula;
  const std::vector<Statement> statements = norm_statements(problem);
  for (auto each = statements.rbegin(); each != statements.rend(); ++each) {
    const bool is_needed = std::ranges::count(outputs, each->name) > 0 || is_read(each->name);
    if (!is_needed || std::ranges::count(given, each->name) > 0) continue;
    formula.insert(0, concat(each->name, " = ", each->formula, ";"));
    taken.push_back(*each);
  }
  std::erase_if(given, std::not_fn(is_read));
  return scope.plan(formula, given, outputs, query);
}

/// An expression reduces along rows or along columns, but not both. So with dgain or dbias there
/// are two: dx with the rows' statistics, and the columns' sums. A dx that overwrites an input
/// comes last, and leaves the statistics to a third.
std::vector<Recipe> plan_norm_formulas(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  const auto axis = static_cast<int>(problem.attribute<int64_t>("axis"));
  FormulaScope scope(planning);
  Names of_rows, of_columns, statistics;
  for (const Tensor& output : problem.outputs) {
    const bool is_summed = output.rank() < problem["x"].rank();
    (is_summed ? of_columns : of_rows).push_back(output.name);
    if (is_summed) scope.add_leading_axes(output.name, axis);
  }
  if (axis > 0 && problem.find("dgain") != nullptr) {
    statistics = problem.op.starts_with("layer") ? Names{"mean", "scale"} : Names{"scale"};
  }
  Dims one_per_row = problem["x"].shape;
  std::fill(one_per_row.begin() + axis, one_per_row.end(), 1);
  for (const std::string& name : statistics) scope.add_temporary(name, one_per_row);

  if (!of_columns.empty() && problem["dx"].alias.empty()) {
    of_rows.insert(of_rows.end(), statistics.begin(), statistics.end());
    std::vector<Recipe> recipes = plan_statements(scope, problem, {}, of_rows, query);
    const Recipe sums =
        fastest_of(plan_statements(scope, problem, statistics, of_columns, {}), device);
    for (Recipe& recipe : recipes) run_after(sums, recipe);
    return recipes;
  }
  std::vector<Recipe> recipes = plan_statements(scope, problem, statistics, of_rows, query);
  for (const auto& [given, outputs] : {std::pair(statistics, of_columns), {{}, statistics}}) {
    if (outputs.empty()) continue;
    const Recipe earlier = fastest_of(plan_statements(scope, problem, given, outputs, {}), device);
    for (Recipe& recipe : recipes) run_before(earlier, recipe);
  }
  return recipes;
}

std::vector<Recipe> plan_norm_backward(const Planning& planning) {
  std::vector<Recipe> recipes = plan_fused_norm_backward(planning);
  std::ranges::move(plan_norm_formulas(planning), std::back_inserter(recipes));
  return recipes;
}

}  // namespace

void define_norms(PlannerRegistry& registry) {
  const Names names{"general", "vectorised", "rows", "columns", "split"};
  registry["rms_norm"] = registry["layer_norm"] = with_packing({plan_norm_formulas, named(names)});
  const auto with_fused = [names](const DeviceTraits& device) {
    Names all = names;
    if (!device.is_cpu) all.emplace_back("fused");
    return all;
  };
  registry["rms_norm_backward"] = registry["layer_norm_backward"] =
      with_packing({plan_norm_backward, with_fused});
}

}  // namespace assay::backend
