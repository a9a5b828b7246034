#include "backends/common/products/launch.hpp"

#include <algorithm>
#include <cstdlib>

#include "backends/common/products/runs.hpp"

namespace assay::backend {
namespace {

using Extents = std::array<double, window_axes>;

/// The furthest that a kernel computes an offset from the view's start, in bounds or not.
double reach(const Contraction& c, const View& view, int64_t outer, int64_t channels,
             const Extents& spatial) {
  const auto along = [](int64_t stride, double extent) {
    return static_cast<double>(std::abs(stride)) * extent;
  };
  double total =
      along(view.outer, static_cast<double>(outer - 1)) +
      along(std::max(std::abs(view.channel) / view.block, view.block > 1 ? int64_t{1} : 0),
            static_cast<double>(channels - 1));
  for (int axis = 0; axis < window_axes; ++axis) total += along(view.spatial[axis], spatial[axis]);
  for (size_t axis = 0; axis < c.groups.size(); ++axis) {
    total += along(view.group[axis], static_cast<double>(c.groups[axis] - 1));
  }
  return total;
}

layout::Strides strides_of(const View& view) {
  layout::Strides strides{
      .outer = view.outer, .channel = view.channel, .block_shift = exponent_of(view.block)};
  std::copy(view.group.begin(), view.group.end(), std::begin(strides.group));
  std::copy(view.spatial.begin(), view.spatial.end(), std::begin(strides.spatial));
  return strides;
}

layout::TileGrid tile_grid(const Contraction& c) {
  if (c.tile_m == 0) return {};
  // Each row tile counts as a group.
  const int64_t groups = c.has_row_tiles() ? c.row_tile_count : c.group_count();
  const int64_t down = c.has_row_tiles() ? 1 : ceil_div(c.rows(), c.tile_m);
  const int64_t across = ceil_div(c.columns, c.tile_n);
  const int64_t last_band = (across - 1) / layout::band_width;
  return {.tiles = c.splits * groups * down * across,
          .last_band = last_band,
          .per_matrix = divisor(down * across),
          .per_band = divisor(down * std::min<int64_t>(across, layout::band_width)),
          .last_width = divisor(across - last_band * layout::band_width),
          .groups = divisor(groups)};
}

}  // namespace

bool needs_wide_index(const Contraction& c) {
  Extents positions{};
  Extents outputs{};
  Extents taps{};
  const int64_t elements = c.has_row_tiles() ? c.rows() * c.columns : c.output_count() * c.splits;
  double most = static_cast<double>(std::max(elements, c.depth() + c.split_depth));
  for (int axis = 0; axis < window_axes; ++axis) {
    const Window& window = c.window[axis];
    outputs[axis] = static_cast<double>(window.outputs - 1);
    taps[axis] = static_cast<double>(window.taps - 1);
    positions[axis] = outputs[axis] * static_cast<double>(window.stride) +
                      taps[axis] * static_cast<double>(window.dilation) +
                      static_cast<double>(std::abs(window.pad));
    most = std::max({most, positions[axis], static_cast<double>(window.input)});
  }
  most = std::max({most, reach(c, c.a, c.batch, c.channels, positions),
                   reach(c, c.b, c.columns, c.channels, taps)});
  for (const View* view : {&c.y, &c.bias, &c.side}) {
    most = std::max(most, reach(c, *view, c.batch, c.columns, outputs));
  }
  return c.prefers_wide_index || most >= static_cast<double>(narrow_index_limit);
}

layout::Shape shape_of(const Contraction& c) {
  layout::Shape shape{.grid = tile_grid(c),
                      .groups = c.group_count(),
                      .rows = c.rows(),
                      .columns = c.columns,
                      .depth = c.depth(),
                      .channels = c.channels,
                      .group_rank = std::ssize(c.groups),
                      .inner_batch = divisor(c.batch_is_inner ? c.batch : 1),
                      .inner_channels = divisor(c.channel_is_inner ? c.channels : 1),
                      .stored_outputs = c.window.back().outputs - c.spare_outputs,
                      .a = strides_of(c.a),
                      .b = strides_of(c.b),
                      .y = strides_of(c.y),
                      .bias = strides_of(c.bias),
                      .side = strides_of(c.side),
                      .scales = strides_of(c.scales),
                      .a_along_depth = a_along_depth(c) ? 1 : 0,
                      .b_along_depth = b_along_depth(c) ? 1 : 0,
                      .y_along_columns = y_along_columns(c) ? 1 : 0,
                      .splits = c.splits,
                      .split_depth = c.splits > 1 ? c.split_depth : c.depth(),
                      .split_stride = c.split_stride,
                      .has_bias = c.bias.exists() ? 1 : 0,
                      .has_side = c.side.exists() ? 1 : 0,
                      .relu = c.relu ? 1 : 0,
                      .a_zero_point = c.a_zero_point,
                      .y_zero_point = c.y_zero_point};
  for (size_t axis = 0; axis < layout::max_group_axes; ++axis) {
    shape.group_axes[axis] = divisor(axis < c.groups.size() ? c.groups[axis] : 1);
  }
  for (int axis = 0; axis < window_axes; ++axis) {
    const Window& window = c.window[axis];
    shape.window[axis] = {
        divisor(window.outputs), divisor(window.taps),  window.input, window.stride,
        window.dilation,         window.input_dilation, window.pad};
  }
  return shape;
}

KernelSource contraction_kernel(std::string entry, const KernelFile& file, const Contraction& c,
                                const DeviceTraits& device, bool specialise) {
  KernelSource kernel =
      dialect_kernel(file, device, needs_wide_index(c), c.real_type(), c.fixed_point);
  kernel.entry = std::move(entry);
  // An absent operand takes the type that it usually has, so that both cases share a build.
  const DType bias = c.bias.exists() ? c.bias.dtype : c.has_integers() ? DType::i32 : c.y.dtype;
  const DType side = c.side.exists() ? c.side.dtype : c.y.dtype;
  const int used_axes = c.used_window_axes();
  kernel.defines.insert(
      {{"A_TYPE", kernel_type(c.a.dtype)},
       {"B_TYPE", kernel_type(c.b.dtype)},
       {"Y_TYPE", kernel_type(c.y.dtype)},
       {"BIAS_TYPE", kernel_type(bias)},
       {"SIDE_TYPE", kernel_type(side)},
       {"REAL_Y", flag(is_float(c.y.dtype))},
       {"REAL_BIAS", flag(is_float(bias))},
       {"REAL_SIDE", flag(is_float(side))},
       {"Y_RUN", "1"},
       {"Y_ALONG_COLUMNS", "s->y_along_columns"},
       {"ROW_TILES", flag(c.has_row_tiles())},
       {"SPARE_OUTPUTS", flag(c.spare_outputs > 0)},
       {"INTEGER", flag(c.has_integers())},
       {"SCALED", flag(c.scaled)},
       {"HAS_GROUPS", flag(!specialise || !c.groups.empty() || c.has_row_tiles())},
       {"HAS_SPLITS", flag(!specialise || c.splits > 1)},
       {"FUSED", flag(!specialise || c.is_fused())},
       {"WINDOW_AXES",
        std::to_string(used_axes == 0 ? 0 : std::max(used_axes, specialise ? 2 : 3))}});
  return kernel;
}

KernelSource constant_shape_kernel(std::string entry, const KernelFile& file, const Contraction& c,
                                   const DeviceTraits& device) {
  KernelSource kernel = contraction_kernel(std::move(entry), file, c, device, true);
  kernel.defines["CONSTANT_SHAPE"] =
      join(std::bit_cast<std::array<int64_t, sizeof(layout::Shape) / 8>>(shape_of(c)));
  return kernel;
}

Launch contraction_launch(KernelSource kernel, const Contraction& c, int64_t groups,
                          int group_size) {
  kernel.define({{"GROUP_SIZE", group_size}});
  Launch launch{
      .kernel = std::move(kernel),
      .groups = groups,
      .group_size = group_size,
      .arguments = {c.a.place, c.b.place, c.bias.place, c.side.place, c.scales.place, c.y.place,
                    real_bytes(c.alpha, c.real_type()), real_bytes(c.side_scale, c.real_type()),
                    struct_bytes(shape_of(c), needs_wide_index(c))}};
  if (c.has_row_tiles()) launch.arguments.emplace_back(c.row_tiles);
  return launch;
}

Launch item_launch(KernelSource kernel, const Contraction& c, int64_t items,
                   const DeviceTraits& device) {
  const int group_size = usual_group_size(device);
  return contraction_launch(std::move(kernel), c, ceil_div(items, group_size), group_size);
}

}  // namespace assay::backend
