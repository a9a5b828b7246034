// Convolution as a plain matrix product, after copying its windows into the workspace if need be.
#include <algorithm>

#include "assay_backend_common_kernels.hpp"
#include "backends/common/products/algorithms.hpp"
#include "backends/common/products/launch.hpp"
#include "backends/common/products/rewrite.hpp"

namespace assay::backend {
namespace {

/// Rows start 16 bytes apart or a multiple of that, as the fastest engines need.
int64_t im2col_pitch(const Contraction& c) { return round_up(c.depth(), 16 / c.a.element_bytes); }

int64_t aligned_size(int64_t bytes) { return round_up(bytes, ASSAY_WORKSPACE_ALIGNMENT); }

/// Copies the windows of `c.a` to the workspace, and returns their view there.
View add_im2col(std::vector<Launch>& launches, const Contraction& c, uint64_t offset,
                const DeviceTraits& device) {
  // Only `a` is read. With y as the matrices, the index is wide enough for them too.
  Contraction copy = c;
  copy.y = workspace_view(offset, c.a.dtype, c.groups.size());
  lay_rows_out(copy.y, c, im2col_pitch(c));
  copy.columns = c.depth();
  copy.b = copy.bias = copy.side = {.dtype = c.a.dtype, .group = Dims(c.groups.size(), 0)};
  copy.scaled = false;

  const bool wide_index = needs_wide_index(copy);
  Launch launch =
      launch_per_item(contraction_kernel("im2col", kernel_text::im2col_cl, copy, device),
                      copy.output_count(), device);
  launch.arguments = {c.a.place, copy.y.place, index_bytes(Dims{im2col_pitch(c)}, wide_index),
                      struct_bytes(shape_of(copy), wide_index)};
  launches.push_back(launch);
  return copy.y;
}

/// The contraction whose `a` is the filter of `c`: a row per column, and the same order of depth.
Contraction filter_as_input(const Contraction& c) {
  Contraction filter = c;
  filter.a = c.b;
  filter.batch = c.columns;
  for (Window& window : filter.window) window = {.taps = window.taps, .input = window.taps};
  return filter;
}

/// Works in chunks of rows that keep within the workspace limit, as far as that is possible.
/// With `separate_epilogue`, the product goes to the workspace, and a last pass lays it out as y.
Recipes plan_explicit_gemm(const Contraction& c, const Planning& planning, bool separate_epilogue) {
  if (!suits_tiles(c)) return {};
  const DeviceTraits& device = planning.device;
  Job job{.separate_epilogue = separate_epilogue};
  const int64_t line_bytes = c.group_count() * im2col_pitch(c) * c.a.element_bytes;
  double copied_bytes = static_cast<double>(c.rows()) * static_cast<double>(line_bytes);

  // The filter is used in place if its taps and channels already form one axis.
  std::vector<Launch> preparation;
  Contraction filter = filter_as_input(c);
  filter.b = filter.a;
  filter.y = filter.bias = filter.side = filter.scales = {.group = Dims(c.groups.size(), 0)};
  View matrix = c.b;
  int64_t filter_bytes = 0;
  if (const Contraction plain = simplified(filter);
      plain.used_window_axes() == 0 && c.b.block == 1) {
    matrix.channel = plain.a.channel;
  } else {
    matrix = add_im2col(preparation, filter, 0, device);
    filter_bytes = aligned_size(c.columns * line_bytes);
    copied_bytes += static_cast<double>(filter_bytes);
  }

  const int64_t sum_bytes =
      separate_epilogue ? c.group_count() * c.columns * size_of(c.sum_type()) : 0;
  const int64_t max_rows = std::max(
      (chunk_budget(device) - filter_bytes - ASSAY_WORKSPACE_ALIGNMENT) / (line_bytes + sum_bytes),
      ceil_div(c.rows(), max_chunks));
  for (const Contraction& chunk : in_row_chunks(c, max_rows)) {
    Contraction product = chunk;
    product.a = add_im2col(preparation, chunk, filter_bytes, device);
    product.b = matrix;
    product.channels = c.depth();
    for (Window& window : product.window)
      window = {.outputs = window.outputs, .input = window.outputs};
    job.steps.push_back({std::exchange(preparation, {}), as_batched_gemm(product)});
    job.workspace_bytes = std::max<uint64_t>(
        job.workspace_bytes, filter_bytes + aligned_size(chunk.rows() * line_bytes));
  }
  job.preparation_seconds =
      static_cast<double>(job.steps.size()) *
      estimate_seconds(device, 0, 1, 2 * copied_bytes / static_cast<double>(job.steps.size()), 0.2);
  return suits_tiles(job.steps.front().contraction) ? schedule_on_best({job}, planning) : Recipes{};
}

/// The largest stride of a filter that is a single tap with no padding; 0 for any other filter.
int64_t pointwise_stride(const Problem& problem) {
  int64_t stride = 1;
  for (const ConvAxis& axis : conv_geometry(problem).axes) {
    if (axis.taps != 1 || axis.pad != IntPair{0, 0} || axis.input_dilation != 1) return 0;
    stride = std::max(stride, axis.stride);
  }
  return stride;
}

}  // namespace

Recipes plan_gemm_1x1(const Contraction& c, const Planning& planning) {
  if (pointwise_stride(planning.problem) != 1 || !suits_tiles(c)) return {};
  // Split sums would need a workspace, which this algorithm does without.
  DeviceTraits device = planning.device;
  device.workspace_limit = 0;
  Recipes recipes =
      schedule_on_best({job_of(as_batched_gemm(c))}, {planning.problem, planning.query, device});
  std::erase_if(recipes, [](const Recipe& recipe) { return recipe.algorithm.workspace_bytes > 0; });
  return recipes;
}

Recipes plan_gemm_1x1_strided(const Contraction& c, const Planning& planning) {
  return pointwise_stride(planning.problem) > 1 ? plan_explicit_gemm(c, planning, true) : Recipes{};
}

Recipes plan_gemm_1x1_i8(const Contraction& c, const Planning& planning) {
  const bool applies = c.has_integers() && pointwise_stride(planning.problem) == 1;
  return applies ? plan_explicit_gemm(c, planning, true) : Recipes{};
}

Recipes plan_im2col(const Contraction& c, const Planning& planning) {
  return pointwise_stride(planning.problem) > 0 ? Recipes{}
                                                : plan_explicit_gemm(c, planning, false);
}

}  // namespace assay::backend
