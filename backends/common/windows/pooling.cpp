#include "backends/common/windows/pooling.hpp"

#include <algorithm>
#include <numeric>

#include "backends/common/dialect/axes.hpp"
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/dialect/scale.hpp"

namespace assay::backend {

namespace {

std::array<PoolAxis, 3> innermost_first(const PoolGeometry& geometry) {
  std::array<PoolAxis, 3> axes;
  std::copy(geometry.axes.rbegin(), geometry.axes.rend(), axes.begin());
  return axes;
}

/// One entry per axis of a tensor, as W, H, D, C and N.
Dims in_pool_order(const Dims& entries, int64_t absent) {
  Dims ordered(entries.rbegin(), entries.rend());
  ordered.insert(ordered.end() - 2, layout::POOL_RANK - entries.size(), absent);
  return ordered;
}

void set_pool_strides(int64_t* strides, const Tensor& tensor) {
  std::ranges::copy(in_pool_order(tensor.strides, 0), strides);
}

Dims pool_tile_counts(const Tensor& walked, const PoolTile& tile) {
  Dims counts = in_pool_order(walked.shape, 1);
  counts[layout::AXIS_W] = ceil_div(counts[layout::AXIS_W], tile.columns);
  counts[layout::AXIS_H] = ceil_div(counts[layout::AXIS_H], tile.rows);
  counts[layout::AXIS_C] /= tile.channels;
  return counts;
}

layout::PooledAxis pooled_axis(const PoolAxis& axis, bool counts_pad) {
  return {.input = divisor(axis.input),
          .taps = divisor(axis.taps),
          .stride = divisor(axis.stride),
          .dilation = divisor(axis.dilation),
          .period = divisor(axis.dilation / std::gcd(axis.stride, axis.dilation)),
          .output = axis.output,
          .pad = axis.pad.before,
          .counted_begin = counts_pad ? -axis.pad.before : 0,
          .counted_end = axis.input + (counts_pad ? axis.pad.after : 0)};
}

}  // namespace

Pooling::Pooling(const Planning& planning, bool fixed_point)
    : problem(planning.problem),
      device(planning.device),
      is_backward(problem.find("dx") != nullptr),
      takes_maximum(problem.op.starts_with("max")),
      x(problem[is_backward ? "dx" : "x"]),
      y(problem[is_backward ? "dy" : "y"]),
      indices(problem.find("indices")),
      geometry(pool_geometry(problem)),
      axes(innermost_first(geometry)),
      rescales(x.quantization &&
               (!takes_maximum || x.dtype != y.dtype || x.quantization != y.quantization)),
      fixed_point_(fixed_point) {}

int64_t Pooling::lanes_along(const Tensor& tensor, int axis, int64_t most) {
  std::vector<int> order(tensor.rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[axis], order.back());
  const Axes rows = plain_axes(tensor.shape, {&tensor}, order);
  while (most > 1 && (tensor.shape[axis] % most != 0 ||
                      !takes_vectors(rows, 0, tensor.alignment, size_of(tensor.dtype), most))) {
    most /= 2;
  }
  return most;
}

int64_t Pooling::window_lanes(int axis, int64_t most) const {
  return lanes_along(y, axis, indices == nullptr ? most : lanes_along(*indices, axis, most));
}

int64_t Pooling::tile_count(const PoolTile& tile) const {
  return product(pool_tile_counts(written(), tile));
}

double Pooling::largest_value() const {
  return stored_term({1, rescales ? x.zero_point() : 0}, x.dtype).magnitude *
         static_cast<double>(takes_maximum ? 1 : geometry.taps());
}

DType Pooling::real() const {
  const bool has_wide_integers = rescales && y.dtype == DType::i32 && device.has_f64;
  return has_wide_integers ? DType::f64 : ordinary_accumulator(problem);
}

bool Pooling::needs_wide_index() const {
  int64_t largest = geometry.taps();
  for (const PoolAxis& axis : axes) {
    largest = std::max(largest, axis.input + axis.pad.before + axis.pad.after + axis.stride +
                                    axis.span() + axis.dilation);
  }
  return backend::needs_wide_index(device, problem, largest);
}

void Pooling::define_forward_types(KernelSource& kernel) const {
  std::string value = "real";
  std::string lowest = "(-float_of(0x7f800000))";
  if (!is_float(x.dtype)) {
    const bool as_stored = takes_maximum && !rescales;
    const bool fits =
        as_stored ? size_of(x.dtype) <= 4 : size_of(x.dtype) < 4 && largest_value() <= INT32_MAX;
    value = fits ? "i32" : "i64";
    lowest = fits ? "(-0x7fffffff - 1)" : "(-0x7fffffffffffffffL - 1)";
  }
  kernel.define({{"Y_TYPE", y.dtype},
                 {"HAS_INDICES", indices != nullptr},
                 {"IS_FLOAT", is_float(x.dtype)},
                 {"RESCALES", rescales},
                 {"VALUE", value},
                 {"NEUTRAL", takes_maximum ? lowest : "0"}});
}

bool Pooling::counts_pad() const { return !takes_maximum && problem.attribute<bool>("count_pad"); }

KernelSource Pooling::geometry_kernel(const KernelFile& file, DType real, bool is_general) const {
  const auto known = [&](auto holds) { return !is_general && std::ranges::all_of(axes, holds); };
  const auto has_whole_windows = [&](const PoolAxis& axis) {
    const layout::PooledAxis counted = pooled_axis(axis, counts_pad());
    const int64_t end = (axis.output - 1) * axis.stride + axis.span() - axis.pad.before;
    return takes_maximum || (counted.counted_begin == -counted.pad && end <= counted.counted_end);
  };
  KernelSource kernel = dialect_kernel(file, device, needs_wide_index(), real, fixed_point_);
  kernel.define({{"NO_DEPTH", !is_general && geometry.axes.size() < 3},
                 {"NO_DILATION", known([](const PoolAxis& axis) { return axis.dilation == 1; })},
                 {"WHOLE_WINDOWS", known(has_whole_windows)},
                 {"INDICES_TYPE", indices != nullptr ? indices->dtype : DType::i32}});
  return kernel;
}

KernelSource Pooling::kernel(const KernelFile& file, bool is_general) const {
  KernelSource kernel = geometry_kernel(file, real(), is_general);
  kernel.define({{"TAKES_MAXIMUM", takes_maximum}, {"X_TYPE", x.dtype}});
  if (!is_backward) define_forward_types(kernel);
  return kernel;
}

Bytes Pooling::shape_bytes(const Tensor& walked, const PoolTile& tile) const {
  using namespace layout;
  const Dims counts = pool_tile_counts(walked, tile);
  // Neighbouring work-items take what is neighbouring in memory.
  const bool channels_inside = tile.channels > 1 || (tile.columns * tile.rows == 1 &&
                                                     walked.strides[1] < walked.strides.back());
  PoolShape shape{.items = product(counts),
                  .elements = x.element_count(),
                  .digits = {divisor(channels_inside ? counts[AXIS_C] : 1), divisor(counts[AXIS_W]),
                             divisor(counts[AXIS_H]), divisor(counts[AXIS_D]),
                             divisor(channels_inside ? 1 : counts[AXIS_C])}};
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    shape.axes[axis] = pooled_axis(axes[axis], counts_pad());
  }
  Tensor logical = x;
  lay_out(logical, Layout::nchw);
  set_pool_strides(shape.flat_strides, logical);
  set_pool_strides(shape.x_strides, x);
  set_pool_strides(shape.y_strides, y);
  if (indices != nullptr) set_pool_strides(shape.index_strides, *indices);
  return struct_bytes(shape, needs_wide_index());
}

Launch Pooling::launch(KernelSource kernel, const PoolTile& tile) const {
  Launch launch = launch_per_item(std::move(kernel), tile_count(tile) * tile.team, device);
  launch.arguments = {operand_place(problem, x.name), operand_place(problem, y.name),
                      indices != nullptr ? operand_place(problem, "indices") : Place{},
                      shape_bytes(written(), tile)};
  if (is_backward) return launch;
  Bytes scale;

  append_scale(scale, {x.scale() / y.scale(), x.zero_point()}, real(), fixed_point_);
  launch.arguments.insert(launch.arguments.end(),
                          {scale, bytes_of(static_cast<int32_t>(y.zero_point()))});
  return launch;
}

Recipe Pooling::recipe(Algorithm algorithm, Launch launch) const {
  algorithm.contract.fixed_point = fixed_point_;
  if (real() != ordinary_accumulator(problem)) algorithm.contract.accumulator = real();
  Recipe recipe{std::move(algorithm), {std::move(launch)}};
  if (!is_backward || indices == nullptr) return recipe;

  recipe.launches.push_back(launch_per_item(
      geometry_kernel(kernel_text::pool_check_winners_cl, DType::f32, false),
      indices->element_count(), device,
      {operand_place(problem, "indices"), fault_place(), shape_bytes(*indices, {})}));
  recipe.algorithm.estimated_seconds += estimate_seconds(
      device, 0, 1, static_cast<double>(indices->element_count() * size_of(indices->dtype)), 0.6);
  return recipe;
}

}  // namespace assay::backend
