// scatter_slices: whole slices replaced or added to, by index.
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/slice_recipe.hpp"

namespace assay::backend {
namespace {

std::vector<Recipe> plan_scatter_slices(const Planning& planning) {
  const Problem& problem = planning.problem;
  SliceOperands operands{
      .target = "y", .rows = "src", .key_axes = static_cast<int>(problem["index"].shape[1])};
  const auto onto_x = [&](Recipe recipe) {
    run_before(start_y_as_x(planning), recipe);
    return recipe;
  };
  if (!problem.attribute<bool>("accumulate")) {
    return {onto_x(SliceRecipe("last_claim", planning, operands).store_last())};
  }
  std::vector<Recipe> recipes;
  if (SliceRecipe::has_atomics_for(problem["y"].dtype)) {
    recipes.push_back(onto_x(SliceRecipe("atomic", planning, operands).add_atomically()));
  }
  operands.start = "x";
  recipes.push_back(SliceRecipe("sorted", planning, operands).add_sorted());
  return recipes;
}

}  // namespace

void define_scatter_slices(PlannerRegistry& registry) {
  registry["scatter_slices"] = {plan_scatter_slices, named({"last_claim", "atomic", "sorted"})};
}

}  // namespace assay::backend
