#include "backends/common/products/lower.hpp"

#include <algorithm>

#include "assay/ops/conv.hpp"
#include "assay/ops/matmul.hpp"
#include "backends/common/products/epilogue.hpp"
#include "backends/common/products/rewrite.hpp"

namespace assay::backend {
namespace {

/// A matrix operand that broadcasts over `batch`, with `outer` along its rows.
View matrix_view(const Problem& problem, std::string_view name, const Dims& batch) {
  const Tensor& tensor = problem[name];
  const auto stride = [&](int from_last) {
    const int axis = tensor.rank() - 1 - from_last;
    return axis < 0 || tensor.shape[axis] == 1 ? 0 : tensor.strides[axis];
  };
  View view = operand_view(problem, name);
  view.channel = stride(0);
  view.outer = stride(1);
  for (int axis = 0; axis < std::ssize(batch); ++axis) view.group.push_back(stride(2 + axis));
  return view;
}

/// A tensor of a convolution, with `per_group` indices of its axis `grouped` in each group.
View conv_view(const Problem& problem, std::string_view name, int grouped, int64_t per_group) {
  const Tensor& tensor = problem[name];
  View view = operand_view(problem, name);
  view.outer = tensor.strides[0];
  view.channel = tensor.strides[1];
  view.block = tensor.channel_block;
  view.group = {per_group / (grouped == 1 ? view.block : 1) * tensor.strides[grouped]};
  std::copy_backward(tensor.strides.begin() + 2, tensor.strides.end(), view.spatial.end());
  return view;
}

/// Calls `visit(axis of the window, axis of the convolution)`.
template <class Visit>
void for_each_axis(const ConvGeometry& geometry, Visit visit) {
  int index = window_axes - static_cast<int>(geometry.axes.size());
  for (const ConvAxis& axis : geometry.axes) visit(index++, axis);
}

Contraction lower_forward(const Problem& problem, const ConvGeometry& geometry) {
  const int64_t filters = geometry.group_filters();
  Contraction c{.groups = {geometry.groups},
                .batch = geometry.batch,
                .columns = filters,
                .channels = geometry.group_channels(),
                .a = conv_view(problem, "x", 1, geometry.group_channels()),
                .b = conv_view(problem, "w", 0, filters),
                .y = conv_view(problem, "y", 1, filters)};
  for_each_axis(geometry, [&](int index, const ConvAxis& axis) {
    c.window[index] = {axis.output,   axis.taps,           axis.input,     axis.stride,
                       axis.dilation, axis.input_dilation, axis.pad.before};
    if (axis.flip) c.b.flip(index, axis.taps);
  });
  if (const Tensor* bias = problem.find("bias")) {
    c.bias = operand_view(problem, "bias");
    c.bias.channel = bias->strides[0];
    c.bias.group = {filters * c.bias.channel};
  }
  if (reads_side(problem)) c.side = conv_view(problem, "side", 1, filters);
  return c;
}

/// dy is convolved with the reversed filter; stride and input dilation trade places.
Contraction lower_backward_data(const Problem& problem, const ConvGeometry& geometry) {
  Contraction c{.groups = {geometry.groups},
                .batch = geometry.batch,
                .columns = geometry.group_channels(),
                .channels = geometry.group_filters(),
                .a = conv_view(problem, "dy", 1, geometry.group_filters()),
                .b = transposed(conv_view(problem, "w", 0, geometry.group_filters())),
                .y = conv_view(problem, "dx", 1, geometry.group_channels())};
  for_each_axis(geometry, [&](int index, const ConvAxis& axis) {
    c.window[index] = {.outputs = axis.input,
                       .taps = axis.taps,
                       .input = axis.output,
                       .stride = axis.input_dilation,
                       .dilation = axis.dilation,
                       .input_dilation = axis.stride,
                       .pad = (axis.taps - 1) * axis.dilation - axis.pad.before};
    if (!axis.flip) c.b.flip(index, axis.taps);
  });
  return c;
}

/// x is convolved with dy as the filter; batch and channels trade places, and stride and dilation.
Contraction lower_backward_filter(const Problem& problem, const ConvGeometry& geometry) {
  Contraction c{.groups = {geometry.groups},
                .batch = geometry.group_channels(),
                .columns = geometry.group_filters(),
                .channels = geometry.batch,
                .a = transposed(conv_view(problem, "x", 1, geometry.group_channels())),
                .b = transposed(conv_view(problem, "dy", 1, geometry.group_filters())),
                .y = transposed(conv_view(problem, "dw", 0, geometry.group_filters())),
                .is_filter_gradient = true};
  for_each_axis(geometry, [&](int index, const ConvAxis& axis) {
    c.window[index] = {.outputs = axis.taps,
                       .taps = axis.output,
                       .input = axis.input,
                       .stride = axis.dilation,
                       .dilation = axis.stride,
                       .input_dilation = axis.input_dilation,
                       .pad = axis.pad.before};
    if (axis.flip) c.y.flip(index, axis.taps);
  });
  return c;
}

Contraction lower_operands(const Problem& problem) {
  if (problem.op == "matmul") return lower_matrices(problem);
  const ConvGeometry geometry = conv_geometry(problem);
  if (problem.op == "conv") return lower_forward(problem, geometry);
  if (problem.op == "conv_backward_data") return lower_backward_data(problem, geometry);
  return lower_backward_filter(problem, geometry);
}

Contraction completed(Contraction c, const DeviceTraits& device) {
  c.prefers_wide_index = device.prefers_wide_index;
  for (View* view : c.views()) view->group.resize(c.groups.size(), 0);
  return in_memory_order(c);
}

}  // namespace

Contraction lower_matrices(const Problem& problem) {
  const MatmulGeometry geometry = matmul_geometry(problem);
  Contraction c{.groups = Dims(geometry.batch.rbegin(), geometry.batch.rend()),
                .batch = geometry.m,
                .columns = geometry.n,
                .channels = geometry.k,
                .a = matrix_view(problem, "a", geometry.batch),
                .b = matrix_view(problem, "b", geometry.batch),
                .y = matrix_view(problem, "y", geometry.batch)};
  std::swap(c.b.outer, c.b.channel);
  if (problem.find("bias") != nullptr) c.bias = matrix_view(problem, "bias", geometry.batch);
  return c;
}

Contraction lower(const Problem& problem, const DeviceTraits& device, bool fixed_point) {
  Contraction c = lower_operands(problem);
  c.allows_tf32 = problem.math >= Math::tf32;
  attach_epilogue(c, problem, fixed_point);
  return with_groups_as_rows(completed(c, device));
}

Contraction lower_bias_gradient(const Problem& problem, const DeviceTraits& device) {
  const ConvGeometry geometry = conv_geometry(problem);
  Contraction c{.columns = geometry.filters,
                .channels = geometry.batch,
                .b = transposed(conv_view(problem, "dy", 1, 0)),
                .y = operand_view(problem, "dbias"),
                .alpha = problem.attribute<double>("alpha")};
  c.a.dtype = c.b.dtype;
  c.y.channel = problem["dbias"].strides[0];
  for_each_axis(geometry, [&](int index, const ConvAxis& axis) {
    c.window[index].taps = c.window[index].input = axis.output;
  });
  return completed(c, device);
}

}  // namespace assay::backend
