#include "backends/common/elementwise/packed.hpp"

#include <algorithm>

#include "backends/common/dialect/axes.hpp"
#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {
namespace {

/// Whether each row of the view is made of aligned vectors of `lanes` elements.
bool has_whole_vectors(const Axes& axes, size_t view, const Tensor& tensor, int64_t lanes) {
  const int64_t bytes = std::min<int64_t>(bytes_for(tensor.dtype, lanes), 16);
  const auto keeps_alignment = [&](const Axis& axis) {
    return axis.strides[view] * bits_of(tensor.dtype) % (8 * bytes) == 0;
  };
  return axes.front().strides[view] == 1 && axes.front().extent % lanes == 0 &&
         tensor.alignment >= bytes && std::all_of(axes.begin() + 1, axes.end(), keeps_alignment);
}

}  // namespace

std::vector<Recipe> packed_recipes(const Planning& planning, const std::string& converted,
                                   DType real, double alpha) {
  const Problem& problem = planning.problem;
  const DeviceTraits& device = planning.device;
  const Tensor& x = problem["x"];
  const Tensor& y = problem["y"];
  const Axes axes = merged(sorted_by_stride(plain_axes(y.shape, {&x, &y}), 1), 2);
  const size_t rank = axes.size() == 1 ? 1 : round_up(std::ssize(axes), 4);
  const bool wide_index = needs_wide_index(device, problem);

  const auto recipe_of = [&](int64_t lanes) {
    const bool x_in_vectors = lanes > 1 && has_whole_vectors(axes, 0, x, lanes);
    KernelSource kernel = dialect_kernel(kernel_text::cast_packed_cl, device, wide_index, real);
    kernel.define({{"X_TYPE", x.dtype},
                   {"Y_TYPE", y.dtype},
                   {"X_PACKED", is_packed(x.dtype)},
                   {"Y_PACKED", is_packed(y.dtype)},
                   {"X_IN_VECTORS", x_in_vectors},
                   {"LANES", lanes},
                   {"RANK", rank},
                   {"CONVERTED", converted}});
    const int64_t items = y.element_count() / lanes;
    const int64_t halves = is_packed(y.dtype) && lanes == 1 ? 2 : 1;
    const double share = x_in_vectors ? 0.9 : lanes > 1 ? 0.3 : 0.2;
    Recipe recipe{
        {.name = lanes > 1 ? "vectorised" : "strided",
         .estimated_seconds = estimate_seconds(device, 0, 1, cost_of(problem).bytes, share)}};
    if (real == DType::f64) recipe.algorithm.contract.accumulator = DType::f64;
    for (int32_t half = 0; half < halves; ++half) {
      recipe.launches.push_back(launch_per_item(
          kernel, items, device,
          {operand_place(problem, "x"), operand_place(problem, "y"), real_bytes(alpha, real),
           index_bytes(items, wide_index), bytes_of(half), axes_bytes(axes, rank, wide_index)}));
    }
    return recipe;
  };

  // The wider side moves 16 bytes at once, and the packed one at least 4.
  int64_t lanes = std::max(128 / std::max(bits_of(x.dtype), bits_of(y.dtype)), 8);
  while (lanes > 1 && !has_whole_vectors(axes, 1, y, lanes)) lanes /= 2;
  if (lanes == 1) return {recipe_of(1)};
  return {recipe_of(lanes), recipe_of(1)};
}

}  // namespace assay::backend
