// Convolution as one plain product of each pixel with every tap, and a pass that adds up the
// products which meet in an output. Few columns so fill a tile, `a` is fetched once and not for
// each tap, and all the phases of an input dilation share a launch.
#include <algorithm>
#include <cstdlib>
#include <optional>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/pack.hpp"
#include "backends/common/products/rewrite.hpp"
#include "backends/common/products/runs.hpp"
#include "backends/common/products/split_k.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

/// The filter with a column for each column and tap of a convolution.
struct TapColumns {
  View matrix;
  View numbers;       ///< Strides, in the matrix's columns, of the convolution's columns and taps.
  int64_t first = 0;  ///< The matrix's column for the first of both.
};

/// Nothing unless the columns and taps of `c.b` are evenly spaced, in some order.
std::optional<TapColumns> tap_columns(const Contraction& c) {
  TapColumns filter{c.b, {.dtype = c.sum_type(), .group = Dims(c.groups.size(), 0)}};
  struct Axis {
    int64_t extent, stride, *number;
  };
  std::vector<Axis> axes = {{c.columns, c.b.outer, &filter.numbers.outer}};
  for (int axis = 0; axis < window_axes; ++axis)
    axes.push_back({c.window[axis].taps, c.b.spatial[axis], &filter.numbers.spatial[axis]});
  std::erase_if(axes, [](const Axis& axis) { return axis.extent == 1; });
  std::ranges::sort(axes, {}, [](const Axis& axis) { return std::abs(axis.stride); });

  filter.matrix.spatial = {};
  filter.matrix.outer = axes.empty() ? 0 : std::abs(axes.front().stride);
  int64_t count = 1;
  for (const auto& [extent, stride, number] : axes) {
    if (std::abs(stride) != count * filter.matrix.outer) return std::nullopt;
    *number = stride < 0 ? -count : count;
    if (stride < 0) filter.first += (extent - 1) * count;
    count *= extent;
  }
  filter.matrix.advance(-filter.first * filter.matrix.outer);
  return filter;
}

/// Tensor cores would have to gather a 16-bit matrix whose lines are not aligned.
bool serves_in_place(const std::optional<TapColumns>& filter) {
  return filter && (filter->matrix.element_bytes > 2 ||
                    is_chunk_aligned(filter->matrix,
                                     filter->matrix.outer == 1 ? &View::outer : &View::channel));
}

/// Of each pixel of `c.a` with the filter, into the workspace.
Contraction pixel_products(Contraction c, const TapColumns& filter, uint64_t offset) {
  // Rows of a few columns for each tap would fill sectors only in part.
  const bool along_columns = y_along_columns(c) && (c.columns % 4 == 0 || !c.groups.empty());
  c.columns *= c.volume(&Window::taps);
  c.b = filter.matrix;
  for (Window& window : c.window) window = {.outputs = window.input, .input = window.input};
  return raw_sums(c, offset, along_columns);
}

/// The columns that a work-item of col2im.cl takes. They lie side by side in y and in the products.
int64_t col2im_run(const Contraction& c, const TapColumns& filter, const DeviceTraits& device) {
  const bool has_runs = filter.numbers.outer == 1 && y_along_columns(c) && y_has_runs(c, 4);
  return has_runs && !device.is_cpu ? 4 : 1;
}

Launch col2im_launch(Contraction c, const TapColumns& filter, const View& products,
                     const DeviceTraits& device) {
  const int64_t run = col2im_run(c, filter, device);
  c.channels = 1;
  c.a = products;
  c.a.advance(filter.first * products.channel);
  c.b = filter.numbers;
  c.b.outer *= products.channel;
  for (int64_t& stride : c.b.spatial) stride *= products.channel;
  // A CPU's compiler is too slow for a build of each shape.
  KernelSource kernel = device.is_cpu
                            ? contraction_kernel("col2im", kernel_text::col2im_cl, c, device)
                            : constant_shape_kernel("col2im", kernel_text::col2im_cl, c, device);
  kernel.define({{"Y_RUN", run}});
  return item_launch(std::move(kernel), c, c.output_count() / run, device);
}

double col2im_seconds(const Contraction& c, const TapColumns& filter, int64_t product_bytes,
                      const DeviceTraits& device) {
  // Measured on an H100: a work-item takes as long as 200 operations.
  const int64_t items = c.output_count() / col2im_run(c, filter, device),
                bytes = product_bytes + c.output_count() * c.y.element_bytes;
  return estimate_seconds(device, 200 * static_cast<double>(items), 1, static_cast<double>(bytes),
                          0.7);
}

bool suits_col2im(const Contraction& c) {
  const bool has_phases = c.volume(&Window::input_dilation) > 1;
  const bool has_few_columns = c.columns <= 32 && c.volume(&Window::taps) > 1;
  return (has_phases || has_few_columns) && suits_tiles(c) && !c.has_integers() &&
         c.channels >= 8 && c.flops() >= 2.0 * 65536;
}

}  // namespace

/// Works in chunks of whole images that keep within the workspace limit, as far as that is
/// possible.
Recipes plan_col2im(const Contraction& given, const Planning& planning) {
  if (!suits_col2im(given)) return {};
  const DeviceTraits& device = planning.device;
  Job job{.steps = {{{}, given}}};
  if (!serves_in_place(tap_columns(given))) pack_along_depth(job, &Contraction::b, planning);
  auto [preparation, c] = std::exchange(job.steps, {}).front();
  const std::optional<TapColumns> filter = tap_columns(c);
  if (!filter) return {};  // It broadcasts along some axis.

  const auto offset = static_cast<int64_t>(job.workspace_bytes);
  const int64_t image_bytes = partial_sum_bytes(pixel_products(c, *filter, offset), 1) / c.batch;
  const int64_t room = std::max<int64_t>((chunk_budget(device) - offset) / image_bytes, 1);
  const int64_t images = ceil_div(c.batch, std::min(ceil_div(c.batch, room), max_chunks));
  job.workspace_bytes += round_up(images * image_bytes, ASSAY_WORKSPACE_ALIGNMENT);
  for (const Contraction& chunk : in_row_chunks(c, images * c.volume(&Window::outputs))) {
    const Contraction products = pixel_products(chunk, *filter, offset);
    job.steps.push_back({preparation, simplified(products)});
    preparation = {col2im_launch(chunk, *filter, products.y, device)};
    job.preparation_seconds += col2im_seconds(chunk, *filter, chunk.batch * image_bytes, device);
  }
  job.completion = preparation;
  return suits_tiles(job.steps.front().contraction) ? schedule_on_best({job}, planning) : Recipes{};
}

}  // namespace assay::backend
