// scatter_slices: whole slices replaced or added to, by index.
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/search.hpp"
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
  const bool adds = problem.attribute<bool>("accumulate");
  std::vector<Recipe> recipes;
  if (std::optional<Recipe> recipe = searched_slices(planning, operands, adds)) {
    recipes.push_back(onto_x(std::move(*recipe)));
  }
  if (!adds) {
    recipes.push_back(onto_x(SliceRecipe("last_claim", planning, operands).store_last()));
    return recipes;
  }
  if (SliceRecipe::has_atomics_for(problem["y"].dtype)) {
    recipes.push_back(onto_x(SliceRecipe("atomic", planning, operands).add_atomically()));
  }
  operands.start = "x";
  recipes.push_back(SliceRecipe("sorted", planning, operands).add_sorted());
  if (std::optional<Recipe> recipe = SliceRecipe("binned", planning, operands).add_binned()) {
    recipes.push_back(std::move(*recipe));
  }
  return recipes;
}

}  // namespace

void define_scatter_slices(PlannerRegistry& registry) {
  registry["scatter_slices"] = {plan_scatter_slices,
                                named({"search", "last_claim", "atomic", "sorted", "binned"})};
}

}  // namespace assay::backend
