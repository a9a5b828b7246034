// gather: whole slices by index.
#include "assay/op.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/packing.hpp"
#include "backends/common/moves/words.hpp"
#include "backends/common/subproblem.hpp"

namespace assay::backend {

namespace {

/// The axes of y, with the strides of x, y and index.
Axes gather_axes(const Problem& problem, int indexed) {
  const Tensor& x = problem["x"];
  const Tensor& y = problem["y"];
  const Tensor& index = problem["index"];
  Axes axes;
  for (int axis = 0; axis < y.rank(); ++axis) {
    const int of_index = axis - indexed;
    const bool is_of_index = of_index >= 0 && of_index < index.rank();
    if (y.shape[axis] == 1) continue;
    const int of_x = axis < indexed ? axis : axis - index.rank() + 1;
    axes.push_back({y.shape[axis],
                    {is_of_index ? 0 : x.strides[of_x], y.strides[axis],
                     is_of_index ? index.strides[of_index] : 0}});
  }
  return merged(sorted_by_stride(axes, 1), 3);
}

Recipe gather_of_slices(const Planning& planning) {
  const Problem& problem = planning.problem;
  const DeviceTraits& device = planning.device;
  const Tensor& x = problem["x"];
  const auto axis = static_cast<int>(problem.attribute<int64_t>("axis"));
  const int64_t extent = x.rank() == 0 ? 1 : x.shape[axis];
  const int64_t stride = extent > 1 ? x.strides[axis] : 0;
  const WordAxes words = in_words(gather_axes(problem, axis), {&x, &problem["y"]}, {stride});
  const int64_t count = element_count(words.axes);
  const size_t rank = words.axes.size() <= 3 ? 3 : ASSAY_MAX_RANK;
  const int64_t steps = device.is_cpu ? 1 : 4;

  const bool wide_index = needs_wide_index(device, problem);
  KernelSource kernel = dialect_kernel(kernel_text::gather_slices_cl, device, wide_index);
  define_bit_words(kernel, words.bytes);
  kernel.define({{"INDEX_TYPE", problem["index"].dtype}, {"RANK", rank}, {"STEPS", steps}});
  const layout::GatherShape shape{.count = count, .extent = extent, .stride = stride / words.lanes};
  const Launch launch = launch_per_item(
      kernel, ceil_div(count, steps), device,
      {operand_place(problem, "x"), operand_place(problem, "index"), operand_place(problem, "y"),
       fault_place(), struct_bytes(shape, wide_index), axes_bytes(words.axes, rank, wide_index)});
  // A word with no neighbour in x costs DRAM's least access.
  const double waste = is_scattered(words.axes, 0) ? 64 * static_cast<double>(count) : 0;
  const double seconds = estimate_seconds(device, 0, 1, cost_of(problem).bytes + waste, 0.8);
  return {{.name = "slices", .estimated_seconds = seconds}, {launch}};
}

/// Slices of one element each are the same gather of elements from every row, which shared memory
/// serves faster than the cache.
std::vector<Recipe> gathers_from_rows(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  const auto axis = static_cast<int>(problem.attribute<int64_t>("axis"));
  const Tensor &x = problem["x"], &index = problem["index"], &y = problem["y"];
  if (device.is_cpu || index.rank() != 1 || y.element_count() < 1 << 20 || x.rank() < 2 ||
      x.strides[axis] != 1 || y.strides[axis] != 1) {
    return {};
  }
  // Measured on an H100: it pays for many long rows of narrow elements, if much of each is wanted.
  const int64_t element_bytes = size_of(x.dtype);
  if (y.element_count() / index.shape[0] < 2 * int64_t{device.compute_units} || element_bytes > 4 ||
      x.shape[axis] * element_bytes <= 1024 || 7 * index.shape[0] < 2 * x.shape[axis]) {
    return {};
  }
  Problem inner = problem;
  inner.op = "gather_elements";
  Tensor& broadcast = inner.inputs[problem.index_of("index")];
  broadcast.shape = y.shape;
  broadcast.strides.assign(y.rank(), 0);
  broadcast.strides[axis] = index.strides[0];
  const std::vector<Place> places = {operand_place(problem, "x"), operand_place(problem, "index"),
                                     operand_place(problem, "y")};
  std::vector<Recipe> recipes = plan_subproblem({inner, query, device}, places, 0);
  std::erase_if(recipes, [](const Recipe& each) { return each.algorithm.name != "row"; });
  return recipes;
}

std::vector<Recipe> plan_gather(const Planning& planning) {
  const Recipe slices = gather_of_slices(planning);
  std::vector<Recipe> recipes = gathers_from_rows(planning);
  for (Recipe& recipe : recipes)
    recipe.algorithm.estimated_seconds = 0.9 * slices.algorithm.estimated_seconds;
  recipes.push_back(slices);
  return recipes;
}

}  // namespace

void define_gather(PlannerRegistry& registry) {
  registry["gather"] = with_packing({plan_gather, named({"slices", "row"})});
}

}  // namespace assay::backend
