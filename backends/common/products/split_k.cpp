#include "backends/common/products/split_k.hpp"

#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/moves/copy.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/products/kernels/split_k_reduce.h"
}

Contraction raw_sums(Contraction c, uint64_t offset, bool along_columns) {
  View sums = workspace_view(offset, c.sum_type(), c.groups.size());
  lay_rows_out(sums, c, along_columns ? c.group_count() * c.columns : 1);
  sums.channel = along_columns ? 1 : c.rows();
  int64_t stride = sums.channel * c.columns;
  for (size_t axis = 0; axis < c.groups.size(); stride *= c.groups[axis++]) {
    sums.group[axis] = stride;
  }
  c.y = sums;
  c.bias = c.side = {.group = Dims(c.groups.size(), 0)};
  c.alpha = 1;
  c.relu = c.scaled = false;
  return c;
}

/// In the order of the kernels' element_among, so that both sides of the reduction are contiguous.
Contraction partial_sums(Contraction c, int64_t splits, uint64_t offset) {
  c = raw_sums(c, offset, y_along_columns(c));
  c.splits = splits;
  c.split_depth = ceil_div(c.depth(), splits);
  c.split_stride = c.output_count();
  return c;
}

int64_t partial_sum_bytes(const Contraction& c, int64_t splits) {
  return splits * c.output_count() * size_of(c.sum_type());
}

int64_t affordable_splits(const Contraction& c, int64_t wanted, const DeviceTraits& device) {
  const uint64_t room = device.workspace_limit / partial_sum_bytes(c, 1);
  return std::max<int64_t>(static_cast<int64_t>(std::min<uint64_t>(wanted, room)), 1);
}

Launch reduction_launch(Contraction c, const Contraction& partial, const DeviceTraits& device) {
  c.a.place = partial.y.place;
  c.a.dtype = partial.y.dtype;
  c.splits = partial.splits;
  KernelSource kernel = contraction_kernel("split_k_reduce", kernel_text::split_k_reduce_cl, c,
                                           device, !device.is_cpu);
  int64_t run = 1;
  int64_t ways = 1;
  if (!device.is_cpu) {
    run = c.splits == 0 && c.y.element_bytes < 4 ? 8 : 4;
    if (!y_has_runs(c, run)) run = 1;
    define_y_runs(kernel, c, run);
    // Few long sums would wait on memory one split after another, so several work-items share each.
    const int64_t spare_items = int64_t{2048} * device.compute_units / (c.output_count() / run + 1);
    for (const int64_t more : {4, 16, 32}) {
      if (more <= spare_items && 2 * more <= c.splits) ways = more;
    }
  }
  kernel.defines["WAYS"] = std::to_string(ways);
  Launch launch = item_launch(kernel, c, c.output_count() / run * ways, device);
  const layout::OutputExtents extents{
      .groups = divisor(c.group_count()), .rows = divisor(c.rows()), .columns = divisor(c.columns)};
  launch.arguments.emplace_back(struct_bytes(extents, needs_wide_index(c)));
  return launch;
}

double reduction_seconds(const Contraction& c, int64_t splits, const DeviceTraits& device) {
  // The partial sums are written and read, mostly in cache.
  return estimate_seconds(device, 0, 1, static_cast<double>(partial_sum_bytes(c, splits)),
                          device.is_cpu ? 0.5 : 0.77) -
         early_start_seconds(device);
}

void add_split_k_reduction(Recipe& recipe, const Contraction& c, const Contraction& partial,
                           const DeviceTraits& device) {
  recipe.launches.push_back(reduction_launch(c, partial, device));
  recipe.algorithm.estimated_seconds += reduction_seconds(c, partial.splits, device);
  recipe.algorithm.workspace_bytes = partial_sum_bytes(c, partial.splits);
}

Launch epilogue_launch(const Contraction& c, const DeviceTraits& device) {
  Tensor y{.shape = {c.batch, c.columns},
           .strides = {c.y.outer, c.y.channel},
           .alignment = c.y.alignment};
  y.shape.insert(y.shape.end(), c.groups.begin(), c.groups.end());
  y.strides.insert(y.strides.end(), c.y.group.begin(), c.y.group.end());
  for (int axis = window_axes - c.used_window_axes(); axis < window_axes; ++axis) {
    y.shape.push_back(c.window[axis].outputs);
    y.strides.push_back(c.y.spatial[axis]);
  }
  // The map skeleton writes plain zeros at full bandwidth.
  if (!c.is_fused() && c.y_zero_point == 0 && c.y.block == 1 && std::ranges::min(y.strides) >= 0) {
    return zero_fill({"", c.y.element_bytes, c.y.place, y}, device).launches.front();
  }
  return reduction_launch(c, {.y = {.dtype = c.sum_type()}, .splits = 0}, device);
}

}  // namespace assay::backend
