#include "backends/cuda/hopper/tensor_maps.hpp"

#include <algorithm>
#include <cstdlib>

#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::TensorMap;
using backend::Tile;
using backend::View;
using backend::Window;

struct MapAxis {
  int64_t extent;
  int64_t stride;  ///< In elements.
};

/// Of the first two axes of a map, neither can broadcast. wgmma transposes only 16-bit tiles, but
/// an `a` of tf32 can go through registers.
bool has_matrix_map(const View& view, int64_t rows, int64_t channels, bool is_a = false) {
  if (view.block != 1) return false;
  if (lines_along_depth(view)) return view.outer > 0 || rows == 1;
  return (view.element_bytes == 2 || (is_a && view.element_bytes == 4)) && view.outer == 1 &&
         is_chunk_aligned(view, &View::outer) && (view.channel > 0 || channels == 1);
}

/// Where the last window's corner lies, relative to the last element of the input.
int64_t upper_corner(const Window& window) {
  return (window.outputs - 1) * window.stride - window.pad - (window.input - 1);
}

bool has_window_map(const Contraction& c) {
  const View& a = c.a;
  // With three axes of taps, the map of `b` has no axis left for groups.
  const bool is_3d = c.used_window_axes() == 3;
  if (c.batch_is_inner || c.groups.size() > (is_3d ? 0 : 1) || a.block != 1 ||
      !lines_along_depth(a) || (a.outer <= 0 && c.batch > 1)) {
    return false;
  }
  // A slice must not reach into the next group, whose infinities a zero weight would not cancel.
  if (!c.groups.empty() && (c.channels % slice_depth(c) != 0 || a.group[0] != c.channels))
    return false;
  // An im2col map shares 16 bits among the axes of a corner, and among those of a tap.
  const int64_t reach = is_3d ? 32 : 256;
  for (int axis = 0; axis < backend::window_axes; ++axis) {
    const Window& window = c.window[axis];
    if (std::max(std::abs(window.pad), std::abs(upper_corner(window))) >= reach / 2 ||
        window.stride > 8 || (window.taps - 1) * window.dilation >= reach ||
        (a.spatial[axis] <= 0 && window.input > 1)) {
      return false;
    }
  }
  return true;
}

/// The kernel's `mapped` undoes what this does to flipped and broadcast axes.
TensorMap map_of(View view, const std::vector<MapAxis>& axes) {
  TensorMap map{.element_bytes = static_cast<int>(view.element_bytes)};
  for (const auto& [extent, stride] : axes) {
    if (stride < 0) view.advance((extent - 1) * stride);
    if (!map.extents.empty())
      map.byte_strides.push_back(std::max<int64_t>(std::abs(stride) * view.element_bytes, 16));
    map.extents.push_back(stride == 0 ? 1 : extent);
  }
  map.place = view.place;
  return map;
}

MapAxis group_axis(const Contraction& c, const View& view, size_t axis) {
  return axis < c.groups.size() ? MapAxis{c.groups[axis], view.group[axis]} : MapAxis{1, 0};
}

TensorMap matrix_map(const Contraction& c, const View& view, int64_t rows, int tile_rows) {
  std::vector<MapAxis> axes = {{c.channels, view.channel}, {rows, view.outer}};
  if (!lines_along_depth(view)) std::swap(axes[0], axes[1]);
  if (c.used_window_axes() > 0) {
    axes.insert(axes.end(), {{c.window[2].taps, view.spatial[2]},
                             {c.window[1].taps, view.spatial[1]},
                             c.used_window_axes() == 3 ? MapAxis{c.window[0].taps, view.spatial[0]}
                                                       : group_axis(c, view, 0)});
  } else {
    axes.insert(axes.end(), {group_axis(c, view, 0), group_axis(c, view, 1), {1, 0}});
  }
  TensorMap map = map_of(view, axes);
  map.box = {static_cast<uint32_t>(slice_depth(c)),
             static_cast<uint32_t>(lines_along_depth(view) ? tile_rows : slice_depth(c)), 1, 1, 1};
  return map;
}

TensorMap window_map(const Contraction& c, int tile_rows) {
  const int first_axis = c.used_window_axes() == 3 ? 0 : 1;
  std::vector<MapAxis> axes = {{c.channels * c.group_count(), 1}};
  for (int axis = 2; axis >= first_axis; --axis)
    axes.push_back({c.window[axis].input, c.a.spatial[axis]});
  axes.push_back({c.batch, c.a.outer});
  TensorMap map = map_of(c.a, axes);
  map.box = {static_cast<uint32_t>(slice_depth(c)), static_cast<uint32_t>(tile_rows)};
  for (int axis = 2; axis >= first_axis; --axis) {
    const Window& window = c.window[axis];
    map.lower_corner.push_back(static_cast<int>(-window.pad));
    map.upper_corner.push_back(static_cast<int>(upper_corner(window)));
    map.window_strides.push_back(static_cast<uint32_t>(window.stride));
  }
  return map;
}

/// For a filter gradient: the convolution that reads `a` through the same windows.
Contraction forward_of(Contraction c) {
  std::swap(c.batch, c.channels);
  std::swap(c.a.outer, c.a.channel);
  for (Window& window : c.window) window = exchanged(window);
  c.batch_is_inner = false;
  return c;
}

/// And its `b` as a plain matrix, if all the positions of all the images lie on one axis.
std::optional<Contraction> with_flat_depth(Contraction c) {
  const std::optional<int64_t> stride = b_depth_stride(c);
  if (!stride) return std::nullopt;
  c.channels = c.depth();
  c.window = {};
  c.b.channel = *stride;
  c.b.spatial = {};
  return c;
}

bool sums_over_windows(const Contraction& c) {
  // Its rows are padded, and a fused epilogue would read at those too.
  if (c.a.element_bytes != 2 || c.channel_is_inner || !c.batch_is_inner || c.is_fused())
    return false;
  const std::optional<Contraction> flat = with_flat_depth(c);
  return flat && has_matrix_map(flat->b, c.columns, c.depth()) && !lines_along_depth(flat->b) &&
         !lines_along_depth(c.a) && !lines_along_depth(c.b) && has_window_map(forward_of(c));
}

Contraction with_spare_outputs(Contraction c, const Halo& halo) {
  c.spare_outputs = halo.spare_outputs;
  c.window.back().outputs += halo.spare_outputs;
  return c;
}

}  // namespace

bool lines_along_depth(const View& view) {
  return view.channel == 1 && is_chunk_aligned(view, &View::channel);
}

TmaForm tma_form(const Contraction& c) {
  // Coordinates are 32-bit, and padding is filled with the integer 0.
  if (std::max({c.rows(), c.columns, c.depth(), c.group_count() * std::max(c.channels, c.batch)}) >=
          backend::narrow_index_limit ||
      c.a_zero_point != 0 || c.b_has_zero_points) {
    return TmaForm::none;
  }
  if (c.used_window_axes() > 0 && sums_over_windows(c)) return TmaForm::windows_along_depth;
  if (!has_matrix_map(c.b, c.columns, c.channels)) return TmaForm::none;
  if (c.used_window_axes() > 0)
    return has_window_map(c) ? TmaForm::windows_along_rows : TmaForm::none;
  return c.groups.size() <= 2 && has_matrix_map(c.a, c.batch, c.channels, true) ? TmaForm::matrix
                                                                                : TmaForm::none;
}

bool straddles(const View& view, bool is_image, int64_t bytes) {
  const int64_t stride = is_image ? view.spatial.back() : std::max(view.outer, view.channel);
  return stride * view.element_bytes % bytes != 0;
}

Halo halo_of(const Contraction& c, const Tile& tile) {
  const TmaForm form = tile.has_halo ? tma_form(c) : TmaForm::none;
  const bool is_gradient = form == TmaForm::windows_along_depth;
  if (!is_gradient && form != TmaForm::windows_along_rows) return {};
  const Contraction forward = is_gradient ? forward_of(c) : c;
  const Window& window = forward.window.back();
  if (window.stride != 1 || window.taps == 1 || (is_gradient && window.outputs % 8 != 0)) return {};

  // A line of outputs goes on until its first taps have met all that any of its taps do. But the
  // padding at its end can be that at the start of the next.
  const int64_t reach = (window.taps - 1) * window.dilation;
  const int64_t shared = std::min(window.pad, upper_corner(window) + reach);
  Halo halo{window.taps, window.dilation, reach - std::clamp<int64_t>(shared, 0, reach), reach};
  if (is_gradient) {
    // Lines of outputs may end between the eight groups of a slice.
    halo.lines += halo.spare_outputs * ceil_div(7, window.outputs / 8);
  } else if (!y_along_columns(c) && window.outputs % 4 == 0) {
    halo.spare_outputs = round_up(halo.spare_outputs, 4);  // Runs of four rows stay aligned.
  }
  return has_window_map(with_spare_outputs(forward, halo)) ? halo : Halo{};
}

Contraction with_spare_rows(Contraction c, const Tile& tile) {
  if (tma_form(c) != TmaForm::windows_along_depth) return with_spare_outputs(c, halo_of(c, tile));
  if (c.rows() > c.batch) c.batch = round_up(c.batch, 64);
  return c;
}

int64_t multiplied_channels(const Contraction& c) {
  const int64_t k = slice_depth(c);
  const TmaForm form = tma_form(c);
  // A transposed factor would be filled up with whole lines, which is slow.
  const int64_t most_slices = form == TmaForm::windows_along_depth                 ? 0
                              : !lines_along_depth(c.a) || !lines_along_depth(c.b) ? 32
                              : form == TmaForm::windows_along_rows                ? 4
                                                                                   : 0;
  return round_up(c.channels, c.channels < most_slices * k ? k / 4 : k);
}

TensorMap a_map(const Contraction& c, const Tile& tile) {
  switch (tma_form(c)) {
    case TmaForm::windows_along_rows: return window_map(with_spare_rows(c, tile), tile.m);
    case TmaForm::windows_along_depth:
      return window_map(with_spare_outputs(forward_of(c), halo_of(c, tile)), slice_depth(c));
    default: return matrix_map(c, c.a, c.batch, tile.m);
  }
}

TensorMap b_map(const Contraction& c, int tile_columns) {
  const Contraction plain = tma_form(c) == TmaForm::windows_along_depth ? *with_flat_depth(c) : c;
  return matrix_map(plain, plain.b, c.columns, tile_columns);
}

std::optional<TensorMap> y_map(const Contraction& c) {
  const View& y = c.y;
  const std::optional<int64_t> row_stride = y_row_stride(c);
  const auto is_positive = [&](int64_t stride) { return stride > 0 || c.has_row_tiles(); };
  const bool has_type = y.element_bytes == 4 || (y.element_bytes == 2 && is_float(y.dtype));
  if (!has_type || !row_stride || *row_stride <= 0 || !std::ranges::all_of(y.group, is_positive) ||
      !y_along_columns(c) || !y_has_runs(c, 16 / y.element_bytes)) {
    return std::nullopt;
  }
  TensorMap map = map_of(y, {{c.columns, 1},
                             {c.rows(), *row_stride},
                             group_axis(c, y, 0),
                             group_axis(c, y, 1),
                             {c.splits, c.split_stride}});
  map.box = {static_cast<uint32_t>(128 / y.element_bytes), 16, 1, 1, 1};
  return map;
}

}  // namespace assay::cuda
