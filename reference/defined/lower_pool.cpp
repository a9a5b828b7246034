// Pools of computed values, as reductions over a view that has each window's taps as its last axes.
#include <numeric>

#include "assay/ops/pool.hpp"
#include "reference/defined/lowering.hpp"

namespace assay::reference::defined {
namespace {

constexpr int first_spatial_axis = 2;

Value padded(Builder& builder, const Value& x, int axis, IntPair pad, Real padding) {
  if (pad.before == 0 && pad.after == 0) return x;
  const auto margin_of = [&](int64_t extent) {
    Dims shape = x.shape();
    shape[axis] = extent;
    return builder.constant(padding, builder.node_of(x).type).broadcast(shape);
  };
  return builder.concat({margin_of(pad.before), x, margin_of(pad.after)}, axis);
}

/// [N, C, outputs..., taps...]. With `ceil_mode`, a window may hang over the end of the padding.
Value windows_of(Builder& builder, Value x, const PoolGeometry& geometry, Real padding,
                 Real overhang) {
  int place = first_spatial_axis;
  for (const PoolAxis& axis : geometry.axes) x = padded(builder, x, place++, axis.pad, padding);
  place = first_spatial_axis;
  for (const PoolAxis& axis : geometry.axes) {
    const int64_t lacking = (axis.output - 1) * axis.stride + axis.span() - x.shape()[place];
    x = padded(builder, x, place++, {0, std::max<int64_t>(lacking, 0)}, overhang);
  }
  Value windows = builder.reshaped(x, x.shape());
  Window& window = windows.window;
  place = first_spatial_axis;
  for (const PoolAxis& axis : geometry.axes) {
    window.shape.push_back(axis.taps);
    window.strides.push_back(window.strides[place] * axis.dilation);
    window.shape[place] = axis.output;
    window.strides[place++] *= axis.stride;
  }
  return windows;
}

Value window_means(Builder& builder, const Value& x, const PoolGeometry& geometry, const Dims& taps,
                   bool counts_pad) {
  const Value terms = windows_of(builder, x, geometry, 0, 0);
  const bool all_count = std::ranges::all_of(geometry.axes, [&](const PoolAxis& axis) {
    const int64_t reach = (axis.output - 1) * axis.stride + axis.span() - axis.pad.before;
    return counts_pad ? reach <= axis.input + axis.pad.after
                      : reach <= axis.input && axis.pad.before == 0;
  });
  if (all_count) return builder.sum(terms, taps, true);
  Dims plane = x.shape();
  plane[0] = plane[1] = 1;
  const Value counted = windows_of(builder, builder.constant(1, DType::i32).broadcast(plane),
                                   geometry, counts_pad ? 1 : 0, 0);
  const DType real = builder.working_type();
  const Value total = builder.sum(terms, taps, false);
  builder.graph().nodes[total.node].is_named = false;
  return builder.map("div", {total, builder.cast(builder.sum(counted, taps, false), real)}, real);
}

}  // namespace

Value add_pool(Builder& builder, const Problem& step, const Value& x) {
  const PoolGeometry geometry = pool_geometry(step);
  Dims taps(geometry.axes.size());
  std::iota(taps.begin(), taps.end(), x.rank());
  const Value pooled =
      step.op == "max_pool"
          ? builder.extreme("max", windows_of(builder, x, geometry, -infinity, -infinity), taps)
          : window_means(builder, x, geometry, taps, step.attribute<bool>("count_pad"));
  return builder.reshaped(pooled, geometry.output_shape());
}

}  // namespace assay::reference::defined
