#include "assay/ops/conv.hpp"
#include "plugin_api/src/spatial_attributes.hpp"

namespace assay {
namespace {

void check_channels(const ConvGeometry& geometry, const Tensor& x, const Tensor& w) {
  const int64_t groups = geometry.groups;
  if (groups < 1) refuse("groups", "groups is ", groups, "; expected at least 1");
  if (geometry.channels % groups != 0) {
    refuse(x.name, "groups = ", groups, " does not divide the ", geometry.channels, " channels of ",
           x.name, " ", x.shape);
  }
  if (geometry.filters % groups != 0) {
    refuse(w.name, "groups = ", groups, " does not divide the ", geometry.filters, " filters of ",
           w.name, " ", w.shape);
  }
  if (w.shape[1] != geometry.group_channels()) {
    refuse(w.name, w.name, " ", w.shape, " has ", w.shape[1], " channels; expected ",
           geometry.group_channels(), ": the ", geometry.channels, " of ", x.name,
           " over groups = ", groups);
  }
}

}  // namespace

int64_t ConvGeometry::volume(int64_t ConvAxis::*field) const {
  int64_t count = 1;
  for (const ConvAxis& axis : axes) count *= axis.*field;
  return count;
}

Dims ConvGeometry::output_shape() const {
  Dims shape = {batch, filters};
  for (const ConvAxis& axis : axes) shape.push_back(axis.output);
  return shape;
}

ConvGeometry conv_geometry(const Problem& problem) {
  const Tensor& x = problem[problem.op == "conv_backward_data" ? "dx" : "x"];
  const Tensor& w = problem[problem.op == "conv_backward_filter" ? "dw" : "w"];
  const size_t axes = spatial_axis_count(x);
  if (w.rank() != x.rank()) {
    refuse(w.name, w.name, " ", w.shape, " has rank ", w.rank(), "; expected ", x.rank(), ", as ",
           x.name, " ", x.shape, " has");
  }
  ConvGeometry geometry{.batch = x.shape[0],
                        .channels = x.shape[1],
                        .filters = w.shape[0],
                        .groups = problem.attribute<int64_t>("groups")};
  check_channels(geometry, x, w);

  const Dims strides = per_axis_within(problem, "stride", axes, 1, INT32_MAX);
  const Dims dilations = per_axis_within(problem, "dilation", axes, 1, INT32_MAX);
  const Dims input_dilations = per_axis_within(problem, "input_dilation", axes, 1, INT32_MAX);
  const Dims flips = per_axis_within(problem, "flip", axes, 0, 1);
  for (size_t i = 0; i < axes; ++i) {
    ConvAxis axis{.input = x.shape[2 + i],
                  .taps = w.shape[2 + i],
                  .stride = strides[i],
                  .dilation = dilations[i],
                  .input_dilation = input_dilations[i],
                  .flip = flips[i] != 0};
    if (axis.taps == 0) refuse(w.name, w.name, " ", w.shape, " has no taps on spatial axis ", i);
    const int64_t input = dilated_extent(axis.input, axis.input_dilation, "input_dilation");
    const int64_t window = dilated_extent(axis.taps, axis.dilation, "dilation");
    axis.pad = padding_of(problem, i, axes, input, window, axis.stride);
    const int64_t padded = input + axis.pad.before + axis.pad.after;
    // An empty input gives an empty output, whatever the filter.
    if (window > padded && axis.input > 0) {
      refuse(w.name, "the filter ", w.name, " ", w.shape, " spans ", window, " on spatial axis ", i,
             ", more than the ", padded, " of the padded input ", x.name, " ", x.shape);
    }
    axis.output = window > padded ? 0 : (padded - window) / axis.stride + 1;
    geometry.axes.push_back(axis);
  }
  return geometry;
}

}  // namespace assay
