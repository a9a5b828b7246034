// The kernels in which a work-item makes whole sums on its own.
#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"

namespace assay::backend {
namespace {

constexpr int64_t max_strip_span = 32;        // Inputs that a work-item holds in registers.
constexpr size_t max_specialised_phases = 4;  // Each is a build.

/// The outputs that one work-item of the strip kernel computes.
struct Strip {
  int64_t rows = 1;
  int64_t columns = 1;
};

/// Nothing if there is no window, or one too tall for registers.
std::optional<Strip> strip_of(const Contraction& c) {
  const Window& down = c.window[1];
  const int64_t spare = max_strip_span - ((down.taps - 1) * down.dilation + 1);
  if (spare < 0 || c.used_window_axes() == 0 || c.volume(&Window::input_dilation) > 1)
    return std::nullopt;
  // Where columns are adjacent in y, they are for neighbouring work-items to share out.
  return Strip{largest_divisor_up_to(down.outputs, std::min<int64_t>(8, 1 + spare / down.stride)),
               c.y.channel == 1 ? 1 : largest_divisor_up_to(c.columns, 8)};
}

/// `speed` is the kernel's share of the f32 rate while it has work-items enough.
double direct_seconds(const Contraction& c, int64_t items, double speed,
                      const DeviceTraits& device) {
  // Each sum is serial, so a few long ones leave most of a GPU idle. A strip's are parallel.
  const double filling = items < c.output_count() ? 384 : 1024;
  const double busy = static_cast<double>(items + 1) / (filling * device.compute_units);
  return estimate_seconds(device, c.flops(), speed * (device.is_cpu ? 1 : std::min(busy, 1.0)),
                          c.bytes(), 0.7);
}

void add_specialised(Recipe& recipe, const Contraction& c, const DeviceTraits& device) {
  const std::optional<Strip> strip = strip_of(c);
  KernelSource kernel = strip
                            ? constant_shape_kernel("strip", kernel_text::strip_conv_cl, c, device)
                            : constant_shape_kernel("direct", kernel_text::direct_cl, c, device);
  const auto [rows, columns] = strip.value_or(Strip{});
  if (strip) {
    kernel.define({{"STRIP", rows},
                   {"STRIP_COLUMNS", columns},
                   {"DOWN_TAPS", c.window[1].taps},
                   {"DOWN_STRIDE", c.window[1].stride},
                   {"DOWN_DILATION", c.window[1].dilation}});
  }
  const int64_t items = c.output_count() / (rows * columns);
  // Loads set the pace: a weight's serves the strip's rows, and costs more where lanes differ in
  // it.
  const double speed = 0.01 * static_cast<double>(rows * std::min<int64_t>(columns, 6)) +
                       (device.is_cpu ? 0.015 : 0.03);
  recipe.algorithm.estimated_seconds += direct_seconds(c, items, speed, device);
  recipe.launches.push_back(item_launch(kernel, c, items, device));
}

}  // namespace

Recipes plan_direct(const Contraction& c, const Planning& planning) {
  const DeviceTraits& device = planning.device;
  const KernelSource kernel = contraction_kernel("direct", kernel_text::direct_cl, c, device);
  return {{{.estimated_seconds =
                direct_seconds(c, c.output_count(), device.is_cpu ? 0.015 : 0.008, device)},
           {item_launch(kernel, c, c.output_count(), device)}}};
}

/// With the shape compiled in, and strips of outputs that share their inputs if the window allows.
Recipes plan_direct_specialised(const Contraction& c, const Planning& planning) {
  // Small groups also leave most of a tile empty.
  if (!repays_own_build(c, planning.problem, c.groups.empty() ? 8 : 32)) return {};
  if (Recipes strips = plan_strip_gradient(c, planning); !strips.empty()) return strips;
  std::vector<Contraction> phases = without_input_dilation(c);
  if (phases.empty() || phases.size() > max_specialised_phases) phases = {c};
  Recipe recipe;
  for (const Contraction& phase : phases) add_specialised(recipe, phase, planning.device);
  return {recipe};
}

}  // namespace assay::backend
