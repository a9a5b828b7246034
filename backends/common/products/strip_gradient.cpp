// Planning for strip_gradient.cl.
#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/split_k.hpp"

namespace assay::backend {
namespace {

constexpr int64_t max_tap_sums = 72;  // With the inputs, they stay under 128 registers.
constexpr int64_t max_strip_inputs = 30;

/// The positions of a strip: as many as the registers hold the inputs of, evened out.
int64_t strip_height(const Window& down, const Window& across) {
  const int64_t spare = max_strip_inputs / across.outputs - (down.outputs - 1) * down.stride;
  const int64_t most = std::clamp<int64_t>(ceil_div(spare, down.dilation), 1, 8);
  return ceil_div(down.taps, ceil_div(down.taps, most));
}

}  // namespace

Recipes plan_strip_gradient(const Contraction& c, const Planning& planning) {
  const DeviceTraits& device = planning.device;
  const Window& down = c.window[1];
  const Window& across = c.window[2];
  const int64_t taps = down.outputs * across.outputs;
  const int64_t tap_bytes = taps * size_of(c.real_type());
  if (!c.is_filter_gradient || c.used_window_axes() > 2 || c.volume(&Window::input_dilation) > 1 ||
      tap_bytes > 128 || (down.outputs - 1) * down.stride > 16) {
    return {};
  }
  const int64_t strip = strip_height(down, across);
  const int64_t columns =
      largest_divisor_up_to(c.columns, std::min<int64_t>(4 * max_tap_sums / tap_bytes, 8));
  const int64_t strips = c.channels * ceil_div(down.taps, strip) * across.taps;
  const int64_t lanes = b_along_depth(c) && !device.is_cpu ? usual_group_size(device) : 1;
  const int64_t items = c.group_count() * c.batch * (c.columns / columns) * lanes;

  // Enough work-items to fill the device, each with enough strips to repay adding up its sums.
  const int64_t wanted = (device.is_cpu         ? 256
                          : taps * columns > 32 ? 512
                                                : 4096) *
                         int64_t{device.compute_units} / items;
  const int64_t splits = affordable_splits(c, std::min(wanted, strips / lanes / 8), device);
  const Contraction partial = splits > 1 ? partial_sums(c, splits, 0) : c;

  KernelSource kernel =
      constant_shape_kernel("strip_gradient", kernel_text::strip_gradient_cl, partial, device);
  kernel.define({{"FILTER_HEIGHT", down.outputs},
                 {"FILTER_WIDTH", across.outputs},
                 {"DOWN_STRIDE", down.dilation},
                 {"DOWN_DILATION", down.stride},
                 {"STRIP", strip},
                 {"STRIP_COLUMNS", columns},
                 {"LANES", lanes}});
  const Launch launch = item_launch(kernel, partial, items * splits, device);
  if (launch.groups > most_groups) return {};

  const double busy = static_cast<double>(items * splits) / (256.0 * device.compute_units);
  const double speed = (device.is_cpu ? 1 : 0.65) * (0.08 + 0.03 * static_cast<double>(columns)) *
                       std::min(busy, 1.0);
  // Lanes add their sums up at the end.
  const double flops =
      c.flops() + (lanes > 1 ? 16.0 * static_cast<double>(items * splits * taps * columns) : 0);
  Recipe recipe{{.estimated_seconds = estimate_seconds(device, flops, speed, c.bytes(), 0.7)},
                {launch}};
  if (splits > 1) add_split_k_reduction(recipe, c, partial, device);
  return {recipe};
}

}  // namespace assay::backend
