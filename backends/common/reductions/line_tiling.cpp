#include "backends/common/reductions/line_tiling.hpp"

#include <algorithm>

#include "assay/ops/reduction.hpp"
#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {
namespace {

/// Small problems have none, so as to share their builds.
int64_t full_steps(const LineTiling& tiling) {
  if (!tiling.is_one_batch || !tiling.views.repays_a_build()) return 0;
  const int64_t in_last_part =
      tiling.vectors() - (tiling.has_edges() ? 1 : 0) - (tiling.parts - 1) * tiling.part_vectors();
  return std::max<int64_t>(in_last_part, 0) / (tiling.team * tiling.block()) * tiling.block();
}

}  // namespace

Lines lines_of(const Planning& planning, const std::vector<std::string>& operands,
               size_t whole_views) {
  const Problem& problem = planning.problem;
  const Tensor& first = problem[operands.front()];
  const std::vector<int> along = reduced_axes(problem);
  std::vector<int> kept;
  for (int axis = 0; axis < first.rank(); ++axis) {
    if (std::ranges::find(along, axis) == along.end()) kept.push_back(axis);
  }

  Lines lines{.whole_views = whole_views,
              .element_bytes = size_of(first.dtype),
              .alignment = first.alignment,
              .wide_index = needs_wide_index(planning.device, problem)};
  std::vector<Tensor> tensors;
  tensors.reserve(operands.size());
  Views views;
  for (const std::string& name : operands) {
    Tensor& tensor = tensors.emplace_back(problem[name]);
    if (views.size() < whole_views) lines.alignment = std::min(lines.alignment, tensor.alignment);
    for (const int axis : tensor.rank() < first.rank() ? along : std::vector<int>{}) {
      tensor.shape.insert(tensor.shape.begin() + axis, 1);
      tensor.strides.insert(tensor.strides.begin() + axis, 0);
    }
    views.push_back(&tensor);
  }
  lines.kept = merged(sorted_by_stride(plain_axes(first.shape, views, kept), 0), views.size());
  lines.along = merged(sorted_by_stride(plain_axes(first.shape, views, along), 0), views.size());
  return lines;
}

std::string access_name(Access access) {
  if (access == Access::strided) return "strided";
  return access == Access::rows ? "rows" : "columns";
}

Launch tiling_launch(const LineTiling& tiling, KernelSource kernel,
                     std::vector<Argument> arguments) {
  const Lines& views = tiling.views;
  const bool rows = tiling.access == Access::rows;
  const bool columns = tiling.access == Access::columns;
  // Few ranks are compiled, since a build costs more than a spare axis does.
  const size_t kept_rank = views.kept.size() <= 2 ? 2 : 8;
  const size_t along_rank = views.along.size() <= 2 ? views.along.size() : 8;
  const int64_t tiles = ceil_div(tiling.teams(), tiling.group_size / tiling.team);
  const layout::LineTiling shape{.lines = tiling.teams(),
                                 .length = tiling.length(),
                                 .team_bits = exponent_of(tiling.team),
                                 .width_bits = exponent_of(tiling.width),
                                 .parts = tiling.parts,
                                 .part_vectors = tiling.part_vectors(),
                                 .tiles = divisor(tiles)};
  kernel.define({{"ROWS", rows},
                 {"COLUMNS", columns},
                 {"CROSSED", tiling.crossed},
                 {"FETCHES_AROUND", tiling.fetches_around},
                 {"LANES", tiling.lanes},
                 {"PACKS", tiling.lanes >= 8 || (tiling.lanes > 1 && views.element_bytes < 4)},
                 {"BATCH", tiling.batch},
                 {"FULL_STEPS", full_steps(tiling)},
                 {"VIEWS", views.kept.front().strides.size()},
                 {"KEPT_RANK", kept_rank},
                 {"ALONG_RANK", along_rank},
                 {"GROUP_SIZE", tiling.group_size}});
  if (tiling.in_cluster) kernel.define({{"CLUSTER", tiling.parts}});
  if (tiling.residents > 0) kernel.define({{"RESIDENTS", tiling.residents}});
  if (views.repays_a_build() || tiling.in_cluster) {
    kernel.define({{"TEAM_BITS", shape.team_bits}, {"WIDTH_BITS", shape.width_bits}});
  }
  const bool wide = views.wide_index;
  arguments.insert(
      arguments.end(),
      {struct_bytes(shape, wide),
       axes_bytes(in_vectors(views.kept, columns ? tiling.lanes : 1), kept_rank, wide),
       axes_bytes(in_vectors(views.along, rows ? tiling.lanes : 1), along_rank, wide)});
  return {.kernel = std::move(kernel),
          .groups = tiles * tiling.parts,
          .group_size = static_cast<int>(tiling.group_size),
          .arguments = std::move(arguments)};
}

double tiling_seconds(const LineTiling& tiling, double bytes, const DeviceTraits& device) {
  const Lines& views = tiling.views;
  const Axes& inner = tiling.width > 1 ? views.kept : views.along;
  double share = tiling.access == Access::strided ? 0.65 : 0.9;
  if (tiling.lanes > 1 && tiling.lanes * views.element_bytes < 16) share = 0.8;
  for (size_t view = 0; view < views.whole_views; ++view) {
    if (is_scattered(inner, view) && (tiling.crossed >> view & 1) == 0) share = scattered_share;
  }
  // Few items are bound by the memory's latency, which they meet once for each batch.
  const auto batches = ceil_div(tiling.vectors(), tiling.team * tiling.parts * tiling.batch);
  const double waiting = device.is_cpu ? 0 : 0.3e-6 * static_cast<double>(batches);
  return std::max(estimate_seconds(device, 0, 1, bytes, share), waiting);
}

}  // namespace assay::backend
