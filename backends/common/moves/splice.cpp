#include "backends/common/moves/splice.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/moves/words.hpp"

namespace assay::backend {

std::optional<Recipe> spliced_insert(const Planning& planning) {
  const auto& [problem, query, device] = planning;
  const Tensor &x = problem["x"], &y = problem["y"], &src = problem["src"];
  std::vector<int> shorter;
  for (int axis = 0; axis < y.rank(); ++axis) {
    if (src.shape[axis] != y.shape[axis]) shorter.push_back(axis);
  }
  if (shorter.size() != 1 || problem.attribute<int64_t>("count") != 1 || !y.alias.empty() ||
      src.element_count() == 0 || x.channel_block * y.channel_block * src.channel_block > 1) {
    return std::nullopt;
  }

  const int cut = shorter.front();
  Tensor spread = src;
  spread.shape = y.shape;
  // A dense y's offsets on the cut axis and inside it are the places.
  Tensor places = y;
  places.alignment = 16;
  for (int64_t& stride : places.strides) stride = stride > y.strides[cut] ? 0 : stride;
  const Views views{&y, &x, &spread, &places};
  const Axes axes = merged(sorted_by_stride(plain_axes(y.shape, views), 0), views.size());
  if (!y.is_dense() || is_scattered(axes, 1) || is_scattered(axes, 2)) return std::nullopt;

  const int64_t offset = problem.attribute<Dims>("offsets")[cut];
  const int64_t first = offset * y.strides[cut], length = src.shape[cut] * y.strides[cut];
  const int64_t src_shift = offset * src.strides[cut];
  const WordAxes words = in_words(axes, views, {first, length, src_shift});
  const layout::SpliceShape shape{.count = element_count(words.axes),
                                  .first = first / words.lanes,
                                  .length = length / words.lanes,
                                  .src_shift = src_shift / words.lanes};
  const bool wide_index = needs_wide_index(device, problem, spread.span());
  const size_t rank = words.axes.size() <= 2 ? 2 : ASSAY_MAX_RANK;
  const int64_t steps = device.is_cpu ? 1 : words.bytes == 16 ? 2 : 4;
  KernelSource kernel = dialect_kernel(kernel_text::splice_cl, device, wide_index);
  define_bit_words(kernel, words.bytes);
  kernel.define({{"RANK", rank}, {"STEPS", steps}});
  const auto bytes = static_cast<double>(2 * y.span_bytes());
  return Recipe{
      {.name = "splice",
       .estimated_seconds = estimate_seconds(device, 0, 1, bytes, words.bytes >= 8 ? 0.9 : 0.6)},
      {launch_per_item(
          kernel, ceil_div(shape.count, steps), device,
          {operand_place(problem, "y"), operand_place(problem, "x"), operand_place(problem, "src"),
           struct_bytes(shape, wide_index), axes_bytes(words.axes, rank, wide_index)})}};
}

}  // namespace assay::backend
