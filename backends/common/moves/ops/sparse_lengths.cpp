// sparse_lengths_sum and its gradient.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/copy.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/moves/slice_recipe.hpp"

namespace assay::backend {
namespace {

Recipe walked_segments(const Planning& planning, const SliceOperands& operands,
                       int64_t rows_in_flight) {
  const Problem& problem = planning.problem;
  const DeviceTraits& device = planning.device;
  const Tensor& index = problem["index"];
  const bool wide_index = needs_wide_index(device, problem);
  Recipe recipe{{.name = "segments", .knobs = {{"rows_in_flight", rows_in_flight}}}};
  WorkspaceCursor workspace;
  const Place starts = start_segments(problem, wide_index, workspace, recipe, device);
  recipe.algorithm.workspace_bytes = workspace.bytes;

  const Slices slices(planning, operands, wide_index);
  KernelSource kernel = slices.kernel(kernel_text::segment_sum_cl, true);
  kernel.define({{"INDEX_TYPE", index.dtype},
                 {"WEIGHTED", problem.find("weights") != nullptr},
                 {"STEPS", rows_in_flight}});
  const int64_t count = slices.key_count() * slices.words();
  const layout::SegmentShape list{.table_rows = problem["table"].shape.front(),
                                  .index_stride = index.strides.front()};
  recipe.launches.push_back(launch_per_item(
      kernel, count, device,
      slices.arguments(
          {slices.place("index"), starts, slices.place("table"), slices.place("weights"),
           slices.place("y"), fault_place(), struct_bytes(list, wide_index)},
          count, false)));

  // The lengths are not known, so the estimate takes them to be equal.
  const int64_t length = index.element_count() / std::max<int64_t>(slices.key_count(), 1);
  const double bytes = static_cast<double>(index.element_count()) * slices.row_traffic() +
                       static_cast<double>(slices.key_count()) * slices.slice_bytes();
  recipe.algorithm.estimated_seconds += std::max(estimate_seconds(device, 0, 1, bytes, 0.9),
                                                 seconds_of_round_trips(device, length / 8));
  return recipe;
}

std::vector<Recipe> plan_sparse_lengths_sum(const Planning& planning) {
  const SliceOperands operands{.target = "y", .rows = "table"};
  std::vector<Recipe> recipes;
  for (const int64_t rows_in_flight : planning.device.is_cpu ? Dims{1} : Dims{4, 8, 16}) {
    recipes.push_back(walked_segments(planning, operands, rows_in_flight));
  }
  recipes.push_back(SliceRecipe("segment_tree", planning, operands).add_by_segment());
  return recipes;
}

std::vector<Recipe> plan_sparse_lengths_gradient(const Planning& planning) {
  const SliceOperands operands{.target = "dtable", .rows = "dy"};
  std::vector<Recipe> recipes = {SliceRecipe("sorted", planning, operands).add_sorted()};
  if (SliceRecipe::has_atomics_for(planning.problem["dtable"].dtype)) {
    recipes.push_back(SliceRecipe("atomic", planning, operands).add_atomically());
    run_before(zero_fill(map_operand(planning.problem, "dtable"), planning.device), recipes.back());
  }
  return recipes;
}

}  // namespace

void define_sparse_lengths(PlannerRegistry& registry) {
  registry["sparse_lengths_sum"] =
      with_packing({plan_sparse_lengths_sum, named({"segments", "segment_tree"})});
  registry["sparse_lengths_sum_backward"] = {plan_sparse_lengths_gradient,
                                             named({"sorted", "atomic"})};
}

}  // namespace assay::backend
