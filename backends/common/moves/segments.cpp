#include "backends/common/moves/segments.hpp"

#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {

Place start_segments(const Problem& problem, bool wide_index, WorkspaceCursor& workspace,
                     Recipe& recipe, const DeviceTraits& device) {
  const Tensor& lengths = problem["lengths"];
  const int64_t segments = lengths.shape.front();
  const int group_size = std::min(device.max_group_size, device.is_cpu ? 64 : 512) / 16 * 16;
  const int64_t share = std::max<int64_t>(ceil_div(segments, int64_t{1024} * group_size), 1);
  const int64_t groups = std::max<int64_t>(ceil_div(segments, share * group_size), 1);
  const bool has_totals = groups > 64;
  Place starts = workspace.take((segments + 1) * index_size(wide_index));
  const Place totals = has_totals ? workspace.take(8 * groups) : Place{};

  KernelSource kernel = dialect_kernel("start_segments", device, wide_index, DType::f32);
  kernel.files.insert(kernel.files.end(), {kernel_text::faults_cl, kernel_text::segment_starts_cl});
  kernel.defines.insert(
      {{"LENGTH_TYPE", kernel_type(lengths.dtype)}, {"GROUP_SIZE", concat(group_size)}});
  for (int64_t makes_totals = has_totals ? 1 : 0; makes_totals >= 0; --makes_totals) {
    const Dims shape = {
        segments,     lengths.strides.front(),          problem["index"].element_count(), share,
        makes_totals, has_totals ? 1 - makes_totals : 0};
    recipe.launches.push_back({.kernel = kernel,
                               .groups = groups,
                               .group_size = group_size,
                               .arguments = {operand_place(problem, "lengths"), totals, starts,
                                             fault_place(), index_bytes(shape, wide_index)}});
    recipe.algorithm.estimated_seconds +=
        estimate_seconds(device, 0, 1, 12 * static_cast<double>(segments), 0.5);
  }
  return starts;
}

}  // namespace assay::backend
