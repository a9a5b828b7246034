// A 3 x 3 or 5 x 5 convolution or gradient as 36 or 64 matrix products, with a quarter or a sixth
// of the multiply-adds.
#include <cstdlib>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/products/kernels/winograd.h"
}

namespace {

constexpr int64_t output_side = 4;

/// One of the three tensors, cut in tiles, and the place of their points in the workspace.
struct Tiling {
  int64_t side;
  int64_t points_per_side;
  View view;  ///< `outer` is along the images. A filter counts as images of one tile.
  int64_t images, channels, height, width;
  int64_t down, across;
  int64_t top = 0, left = 0;
  uint64_t offset = 0;

  int64_t tiles() const { return images * down * across; }
  int64_t bytes() const { return 4 * points_per_side * points_per_side * tiles() * channels; }
  /// Neighbouring work-items follow the tensor's memory, and the points are laid out to match.
  bool tiles_are_inner() const {
    const bool is_filter = side == points_per_side - output_side + 1;
    return std::abs(is_filter ? view.outer : view.spatial[2]) < std::abs(view.channel);
  }

  /// The points as matrices with a row for each tile.
  View points() const {
    View matrices = workspace_view(offset, DType::f32, 1);
    matrices.group = {tiles() * channels};
    matrices.outer = tiles_are_inner() ? 1 : channels;
    matrices.channel = tiles_are_inner() ? tiles() : 1;
    return matrices;
  }

  layout::WinogradTiling argument() const {
    return {.inner = divisor(tiles_are_inner() ? tiles() : channels),
            .across = divisor(across),
            .down = divisor(down),
            .tiles = tiles(),
            .channels = channels,
            .tiles_are_inner = tiles_are_inner(),
            .height = height,
            .width = width,
            .top = top,
            .left = left,
            .image = view.outer,
            .channel = view.channel,
            .line = view.spatial[1],
            .pixel = view.spatial[2]};
  }
};

Launch winograd_launch(const Contraction& c, const Tiling& tiling, bool to_points,
                       const DeviceTraits& device) {
  KernelSource kernel =
      contraction_kernel("winograd", kernel_text::winograd_cl, c, device, !device.is_cpu);
  kernel.define(
      {{"SIDE", tiling.side}, {"POINTS", tiling.points_per_side}, {"TO_POINTS", to_points}});
  const bool along_lines = !to_points && !device.is_cpu && !y_along_columns(c) && !c.batch_is_inner;
  const bool has_runs = along_lines && tiling.width % 4 == 0 && y_has_runs(c, 4);
  if (has_runs) define_y_runs(kernel, c, 4);
  kernel.define({{"REORDERS", along_lines && !has_runs}});
  Contraction from_points = c;
  from_points.a.place = workspace_place(tiling.offset);
  Launch launch = item_launch(kernel, from_points, tiling.tiles() * tiling.channels, device);
  if (to_points) launch.arguments = {tiling.view.place, from_points.a.place};
  launch.arguments.emplace_back(struct_bytes(tiling.argument(), needs_wide_index(c)));
  return launch;
}

}  // namespace

/// For f32 with one group, unit strides, and enough channels to repay the transforms.
Recipes plan_winograd(const Contraction& c, const Planning& planning) {
  const DeviceTraits& device = planning.device;
  const bool is_filter_gradient = c.is_filter_gradient;
  const Window down = is_filter_gradient ? exchanged(c.window[1]) : c.window[1];
  const Window across = is_filter_gradient ? exchanged(c.window[2]) : c.window[2];
  const int64_t images = is_filter_gradient ? c.channels : c.batch;
  const int64_t channels = is_filter_gradient ? c.batch : c.channels;
  const int64_t taps = down.taps;
  const auto suits = [taps](const Window& window) {
    return (taps == 3 || taps == 5) && window.taps == taps &&
           window.stride * window.dilation * window.input_dilation == 1;
  };
  if (c.b.dtype != DType::f32 || !c.groups.empty() || c.used_window_axes() != 2 || !suits(down) ||
      !suits(across) || std::min(channels, c.columns) < 16 || images == 0) {
    return {};
  }

  const int64_t lines = ceil_div(down.outputs, output_side);
  const int64_t places = ceil_div(across.outputs, output_side);
  const int64_t points = output_side + taps - 1;
  Tiling input{points,       points, c.a,    images,    channels,   down.input,
               across.input, lines,  places, -down.pad, -across.pad};
  Tiling filter{taps, points, c.b, c.columns, channels, taps, taps, 1, 1};
  Tiling output{output_side,  points,         c.y,   images, c.columns,
                down.outputs, across.outputs, lines, places};
  if (is_filter_gradient) {
    input.view = transposed(c.a);
    output.view = transposed(c.b);
    filter = {taps, points, c.y, channels, c.columns, taps, taps, 1, 1};
  }
  Job job;
  double bytes = c.bytes();
  for (Tiling* tiling : {&input, &filter, &output}) {
    // The transforms index the points as they do the tensors.
    if (!needs_wide_index(c) && tiling->bytes() / 4 >= narrow_index_limit) return {};
    tiling->offset = job.workspace_bytes;
    job.workspace_bytes += round_up(tiling->bytes(), ASSAY_WORKSPACE_ALIGNMENT);
    bytes += static_cast<double>(tiling->bytes());
  }
  job.preparation_seconds = 3 * estimate_seconds(device, 0, 1, bytes / 3, device.is_cpu ? 0.7 : 1);

  const Tiling& factor = is_filter_gradient ? output : filter;
  const Tiling& result = is_filter_gradient ? filter : output;
  Contraction products{.groups = {points * points},
                       .batch = result.tiles(),
                       .columns = c.columns,
                       .channels = is_filter_gradient ? input.tiles() : channels,
                       .a = is_filter_gradient ? transposed(input.points()) : input.points(),
                       .b = is_filter_gradient ? transposed(factor.points()) : factor.points(),
                       .y = result.points()};
  for (View* view : products.views()) view->group.resize(1, 0);
  job.steps = {{{winograd_launch(c, input, true, device), winograd_launch(c, factor, true, device)},
                products}};
  job.completion = {winograd_launch(c, result, false, device)};
  Recipes recipes = schedule_on_best({job}, planning);
  for (Recipe& recipe : recipes) {
    recipe.algorithm.contract.transform = Transform::winograd;
    recipe.algorithm.contract.spreads_non_finite = true;
  }
  return recipes;
}

}  // namespace assay::backend
