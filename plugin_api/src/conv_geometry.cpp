#include <algorithm>
#include <cstdlib>

#include "assay/ops/conv.hpp"

namespace assay {
namespace {

/// With extents under 2^56 too, this keeps every coordinate that a kernel forms within 64 bits.
constexpr int64_t max_reach = int64_t{1} << 56;

Dims per_axis(const Problem& problem, const char* name, size_t axes) {
  const Attribute& value = problem.attributes.at(name);
  if (const auto* flag = std::get_if<bool>(&value)) return Dims(axes, *flag ? 1 : 0);
  if (const auto* number = std::get_if<int64_t>(&value)) return Dims(axes, *number);
  const Dims& list = std::get<Dims>(value);
  if (list.size() != axes) {
    refuse(name, name, " ", list, " has ", list.size(),
           " entries; expected one number, or one for each of the ", axes, " spatial axes");
  }
  return list;
}

Dims per_axis_within(const Problem& problem, const char* name, size_t axes, int64_t least,
                     int64_t most) {
  Dims values = per_axis(problem, name, axes);
  for (const int64_t value : values) {
    if (value < least || value > most) {
      refuse(name, name, " is ", value, "; expected ", least, " to ", most);
    }
  }
  return values;
}

/// The extent that `count` elements cover when they are `step` apart.
int64_t dilated_extent(int64_t count, int64_t step, const char* attribute) {
  if (count == 0) return 0;
  if (count - 1 > max_reach / step) {
    refuse(attribute, "an extent of ", count, " overflows with ", attribute, " ", step);
  }
  return (count - 1) * step + 1;
}

IntPair padding_of(const Problem& problem, size_t index, size_t axes, int64_t input, int64_t window,
                   int64_t stride) {
  const Attribute& value = problem.attributes.at("pad");
  IntPair pad{};
  if (std::holds_alternative<std::string>(value)) {
    const int64_t total =
        std::max<int64_t>((ceil_div(input, stride) - 1) * stride + window - input, 0);
    return {total / 2, total - total / 2};
  }
  if (const auto* pairs = std::get_if<IntPairs>(&value)) {
    if (pairs->size() != axes) {
      refuse("pad", "pad has ", pairs->size(), " pairs; expected one for each of the ", axes,
             " spatial axes");
    }
    pad = (*pairs)[index];
  } else {
    pad.before = pad.after = per_axis(problem, "pad", axes)[index];
  }
  for (const int64_t side : {pad.before, pad.after}) {
    if (side < -max_reach || side > max_reach) refuse("pad", "a pad of ", side, " overflows");
  }
  return pad;
}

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
  if (x.rank() < 3 || x.rank() > 5) {
    refuse(x.name, x.name, " has the shape ", x.shape, "; expected N, C and 1 to 3 spatial axes");
  }
  if (w.rank() != x.rank()) {
    refuse(w.name, w.name, " ", w.shape, " has rank ", w.rank(), "; expected ", x.rank(), ", as ",
           x.name, " ", x.shape, " has");
  }
  ConvGeometry geometry{.batch = x.shape[0],
                        .channels = x.shape[1],
                        .filters = w.shape[0],
                        .groups = problem.attribute<int64_t>("groups")};
  check_channels(geometry, x, w);

  const size_t axes = x.shape.size() - 2;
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
