#include <algorithm>

#include "assay/ops/pool.hpp"
#include "plugin_api/src/spatial_attributes.hpp"

namespace assay {
namespace {

/// 0 or less if no window fits.
int64_t window_count(const PoolAxis& axis, bool ceil_mode) {
  const int64_t room = axis.input + axis.pad.before + axis.pad.after - axis.span() +
                       (ceil_mode ? axis.stride - 1 : 0);
  if (room < 0) return 0;
  const int64_t last = room / axis.stride;
  // Rounding up adds no window that starts past the input.
  return ceil_mode && last * axis.stride >= axis.input + axis.pad.before ? last : last + 1;
}

void expect_input_in_every_window(const PoolAxis& axis, size_t index, const Tensor& x) {
  const auto expect_input = [&](int64_t window) {
    const int64_t start = window * axis.stride - axis.pad.before;
    const int64_t tap = start < 0 ? ceil_div(-start, axis.dilation) : 0;
    if (tap < axis.taps && start + tap * axis.dilation < axis.input) return;
    refuse("pad", "window ", window, " on spatial axis ", index, " of ", x.name, " ", x.shape,
           " lies wholly in the padding of ", Dims{axis.pad.before, axis.pad.after});
  };
  if (axis.output == 0) return;
  expect_input(0);
  expect_input(axis.output - 1);
  if (axis.dilation <= axis.input) return;
  // Taps can step over the input. Where they land repeats after at most `input` good windows.
  for (int64_t window = 1; window < std::min(axis.output, axis.input + 1); ++window) {
    expect_input(window);
  }
}

}  // namespace

Dims PoolGeometry::column(int64_t PoolAxis::*field) const {
  Dims values;
  for (const PoolAxis& axis : axes) values.push_back(axis.*field);
  return values;
}

Dims PoolGeometry::output_shape() const {
  Dims shape = column(&PoolAxis::output);
  shape.insert(shape.begin(), {batch, channels});
  return shape;
}

PoolGeometry pool_geometry(const Problem& problem) {
  const Tensor& x = problem[problem.op.ends_with("_backward") ? "dx" : "x"];
  const size_t axes = spatial_axis_count(x);
  const Dims window = per_axis_within(problem, "window", axes, 1, INT32_MAX);
  const Dims strides = problem.attributes.at("stride") == Attribute(Dims{})
                           ? window
                           : per_axis_within(problem, "stride", axes, 1, INT32_MAX);
  const Dims dilations = per_axis_within(problem, "dilation", axes, 1, INT32_MAX);
  PoolGeometry geometry{.batch = x.shape[0], .channels = x.shape[1]};
  for (size_t i = 0; i < axes; ++i) {
    if (geometry.taps() * window[i] > INT32_MAX) {
      refuse("window", "the window ", window, " has more than ", INT32_MAX, " taps");
    }
    PoolAxis axis{
        .input = x.shape[2 + i], .taps = window[i], .stride = strides[i], .dilation = dilations[i]};
    const int64_t span = dilated_extent(axis.taps, axis.dilation, "dilation");
    axis.pad = padding_of(problem, i, axes, axis.input, span, axis.stride);
    const int64_t least_pad = std::min(axis.pad.before, axis.pad.after);
    if (least_pad < 0) refuse("pad", "pad is ", least_pad, "; expected 0 or more");
    axis.output = window_count(axis, problem.attribute<bool>("ceil_mode"));
    if (axis.output == 0 && axis.input > 0) {
      refuse("window", "the window ", window, " spans ", span, " on spatial axis ", i,
             ", more than the ", axis.input + axis.pad.before + axis.pad.after,
             " of the padded input ", x.name, " ", x.shape);
    }
    expect_input_in_every_window(axis, i, x);
    geometry.axes.push_back(axis);
  }
  return geometry;
}

}  // namespace assay
