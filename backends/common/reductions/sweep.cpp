#include "backends/common/reductions/sweep.hpp"

#include <algorithm>

#include "assay/ops/reduction.hpp"
#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

LinedViews lined_views(const Problem& problem, const std::vector<std::string>& operands,
                       size_t whole_views) {
  const Tensor& first = problem[operands.front()];
  const std::vector<int> along = reduced_axes(problem);
  std::vector<int> kept;
  for (int axis = 0; axis < first.rank(); ++axis) {
    if (std::ranges::find(along, axis) == along.end()) kept.push_back(axis);
  }

  LinedViews lined{.whole_views = whole_views,
                   .element_bytes = size_of(first.dtype),
                   .alignment = first.alignment};
  std::vector<Tensor> tensors;
  tensors.reserve(operands.size());
  Views views;
  for (const std::string& name : operands) {
    Tensor& tensor = tensors.emplace_back(problem[name]);
    if (views.size() < whole_views) lined.alignment = std::min(lined.alignment, tensor.alignment);
    lined.wide_index = lined.wide_index || needs_wide_index(tensor);
    for (const int axis : tensor.rank() < first.rank() ? along : std::vector<int>{}) {
      tensor.shape.insert(tensor.shape.begin() + axis, 1);
      tensor.strides.insert(tensor.strides.begin() + axis, 0);
    }
    views.push_back(&tensor);
  }
  lined.kept = merged(sorted_by_stride(plain_axes(first.shape, views, kept), 0), views.size());
  lined.along = merged(sorted_by_stride(plain_axes(first.shape, views, along), 0), views.size());
  return lined;
}

std::string access_name(Access access) {
  if (access == Access::strided) return "strided";
  return access == Access::rows ? "rows" : "columns";
}

Launch sweep_launch(const Sweep& sweep, KernelSource kernel, const std::vector<KernelFile>& after,
                    std::vector<Argument> arguments) {
  const LinedViews& views = sweep.views;
  const bool rows = sweep.access == Access::rows;
  const bool columns = sweep.access == Access::columns;
  // Few ranks are compiled, since a build costs more than a spare axis does.
  const size_t kept_rank = views.kept.size() <= 2 ? 2 : 8;
  const size_t along_rank = views.along.size() <= 2 ? views.along.size() : 8;
  const int run_shift = exponent_of(sweep.run);
  const int stride_shift = exponent_of(sweep.stride);
  const bool repays_a_build = views.repays_a_build();
  kernel.defines.insert(
      {{"RUN_SHIFT", repays_a_build ? std::to_string(run_shift) : "sweep->run_shift"},
       {"STRIDE_SHIFT", repays_a_build ? std::to_string(stride_shift) : "sweep->stride_shift"},
       {"ROWS", flag(rows)},
       {"COLUMNS", flag(columns)},
       {"LANES", std::to_string(sweep.lanes)},
       {"BATCH", std::to_string(sweep.batch)},
       {"VIEWS", std::to_string(views.kept.front().strides.size())},
       {"KEPT_RANK", std::to_string(kept_rank)},
       {"ALONG_RANK", std::to_string(along_rank)},
       {"GROUP_SIZE", std::to_string(sweep.group_size)}});
  kernel.files.insert(kernel.files.end(), {kernel_text::vectors_cl, kernel_text::axes_cl,
                                           kernel_text::group_cl, kernel_text::sweep_cl});
  kernel.files.insert(kernel.files.end(), after.begin(), after.end());

  const int64_t tiles = ceil_div(sweep.runs(), sweep.group_size / sweep.run);
  Dims words = with_divisors(
      {sweep.runs(), sweep.length(), run_shift, stride_shift, sweep.parts, sweep.part_slots()},
      {tiles});
  for (const Dims& axes :
       {axes_words(in_vectors(views.kept, columns ? sweep.lanes : 1), kept_rank),
        axes_words(in_vectors(views.along, rows ? sweep.lanes : 1), along_rank)}) {
    words.insert(words.end(), axes.begin(), axes.end());
  }
  arguments.emplace_back(index_bytes(words, views.wide_index));
  return {.kernel = std::move(kernel),
          .groups = tiles * sweep.parts,
          .group_size = static_cast<int>(sweep.group_size),
          .arguments = std::move(arguments)};
}

double sweep_seconds(const Sweep& sweep, double bytes, const DeviceTraits& device) {
  const double share = sweep.access == Access::strided ? 0.65 : 0.9;
  // Few items are bound by the memory's latency, which they meet once for each batch.
  const auto batches = ceil_div(sweep.slots(), sweep.run * sweep.parts * sweep.batch);
  const double waiting = device.is_cpu ? 0 : 0.3e-6 * static_cast<double>(batches);
  return std::max(estimate_seconds(device, 0, 1, bytes, share), waiting);
}

}  // namespace assay::backend
