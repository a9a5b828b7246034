// Gathers and scatters along an axis, and their gradients.
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/scatter/algorithms.hpp"

namespace assay::backend {
namespace scatter {
namespace {

Reduction stated_reduction(const Problem& problem) {
  const std::map<std::string, Reduce> reductions = {
      {"assign", REDUCE_ASSIGN}, {"add", REDUCE_ADD}, {"mul", REDUCE_MUL},
      {"mean", REDUCE_MEAN},     {"min", REDUCE_MIN}, {"max", REDUCE_MAX}};
  return reduction_of(reductions.at(problem.attribute<std::string>("reduce")),
                      problem.attribute<bool>("include_self"));
}

LineOperands named_operands(const Problem& problem,
                            std::initializer_list<std::pair<Role, const char*>> names) {
  LineOperands operands;
  operands[AT_INDEX] = line_operand(problem, "index");
  for (const auto& [role, name] : names) operands[role] = line_operand(problem, name);
  return operands;
}

/// Where the index reaches only `reached` elements of an output, all of it is first copied from
/// another operand.
void fill_unreached(std::vector<Recipe>& recipes, int64_t reached, const LineOperand& from,
                    const LineOperand& to, const DeviceTraits& device) {
  if (recipes.empty() || reached == to.view.element_count() || !to.view.alias.empty()) return;
  const int64_t size = size_of(to.view.dtype);
  const Recipe copy = fastest_map(
      copy_map({"", size, from.place, from.view}, {"", size, to.place, to.view}), device);
  for (Recipe& recipe : recipes) run_before(copy, recipe);
}

std::vector<Recipe> plan_gather(const Planning& planning) {
  const Problem& problem = planning.problem;
  const Lines lines = lines_of(planning, named_operands(problem, {{AT_Y, "x"}, {AT_SRC, "y"}}));
  std::vector<Recipe> recipes = row_gather(lines, planning);
  recipes.push_back(direct_gather(lines, planning.device));
  return recipes;
}

std::vector<Recipe> scatter_recipes(const Planning& planning, const LineOperand& x, const char* src,
                                    const char* y, const Reduction& reduction) {
  const Problem& problem = planning.problem;
  LineOperands operands = named_operands(problem, {{AT_SRC, src}, {AT_Y, y}});
  operands[AT_X] = x;
  const Lines lines = lines_of(planning, operands);
  std::vector<Recipe> recipes = row_scatter(lines, reduction, planning);
  std::ranges::move(sorted_scatters(lines, reduction, planning.device),
                    std::back_inserter(recipes));
  if (reduction.reduce != REDUCE_MUL) {
    recipes.push_back(atomic_scatter(lines, reduction, planning.device));
  }
  const LineOperand result = line_operand(problem, y);
  fill_unreached(recipes, lines.count() * lines.extent, x, result, planning.device);

  std::vector<Recipe> sparse = sparse_scatter(lines, reduction, planning.device);
  fill_unreached(sparse, 0, x, result, planning.device);
  recipes.insert(recipes.end(), sparse.begin(), sparse.end());
  return recipes;
}

/// Whether whole rows go to slots that lie as they do in y, but not in x.
bool has_turned_start(const Planning& planning) {
  const Lines lines = lines_of(
      planning, named_operands(planning.problem, {{AT_X, "x"}, {AT_SRC, "src"}, {AT_Y, "y"}}));
  if (!lines.has_columns() || !lines.repay_a_build()) return false;
  const Dims& strides = lines.across.front().strides;
  return strides[AT_INDEX] == 0 && strides[AT_Y] == 1 && strides[AT_X] > 1;
}

std::vector<Recipe> plan_scatter(const Planning& planning) {
  if (has_turned_start(planning)) {
    // Once y holds x, the rows can move in packs.
    Problem in_place = planning.problem;
    in_place.outputs.front().alias = "x";
    std::vector<Recipe> recipes =
        scatter_recipes({in_place, planning.query, planning.device}, line_operand(in_place, "y"),
                        "src", "y", stated_reduction(in_place));
    const Recipe copy = start_y_as_x(planning);
    for (Recipe& recipe : recipes) run_before(copy, recipe);
    return recipes;
  }
  return scatter_recipes(planning, line_operand(planning.problem, "x"), "src", "y",
                         stated_reduction(planning.problem));
}

std::vector<Recipe> plan_gather_gradient(const Planning& planning) {
  return scatter_recipes(planning, zeros_operand(planning.problem["dx"].dtype), "dy", "dx",
                         reduction_of(REDUCE_ADD, true));
}

std::vector<Recipe> plan_scatter_gradient(const Planning& planning) {
  const Problem& problem = planning.problem;
  const DeviceTraits& device = planning.device;
  const Lines lines = lines_of(
      planning,
      named_operands(
          problem, {{AT_X, "x"}, {AT_SRC, "src"}, {AT_Y, "dy"}, {AT_DX, "dx"}, {AT_DSRC, "dsrc"}}));
  const Reduction reduction = stated_reduction(problem);
  std::vector<Recipe> recipes = {reduction.reduce == REDUCE_MUL
                                     ? sorted_product_gradient(lines, reduction, device)
                                     : atomic_gradient(lines, reduction, device)};
  if (reduction.picks_best()) recipes.push_back(sorted_best_gradient(lines, reduction, device));
  fill_unreached(recipes, lines.count() * lines.extent, line_operand(problem, "dy"),
                 line_operand(problem, "dx"), device);
  fill_unreached(recipes, lines.count() * lines.length, zeros_operand(lines.dtype),
                 line_operand(problem, "dsrc"), device);
  return recipes;
}

}  // namespace
}  // namespace scatter

void define_scatter(PlannerRegistry& registry) {
  const auto scatters = named({"row", "atomic", "sorted", "binned", "sparse"});
  const auto add = [&](const char* op, Planner planner) {
    registry[op] = with_packing(std::move(planner), PackedAxis::stated);
  };
  add("gather_elements", {scatter::plan_gather, named({"row", "direct"})});
  add("gather_elements_backward", {scatter::plan_gather_gradient, scatters});
  add("scatter_elements", {scatter::plan_scatter, scatters});
  add("scatter_elements_backward", {scatter::plan_scatter_gradient, named({"atomic", "sorted"})});
}

}  // namespace assay::backend
