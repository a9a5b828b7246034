#include "backends/cuda/hopper/tensor_maps.hpp"

#include <algorithm>
#include <cstdlib>

#include "backends/common/products/runs.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::TensorMap;
using backend::View;
using backend::Window;

struct MapAxis {
  int64_t extent;
  int64_t stride;  ///< In elements.
};

/// wgmma transposes 16-bit tiles only. Of the first two axes of a map, neither can broadcast.
bool has_matrix_map(const View& view, int64_t rows, int64_t channels) {
  if (view.block != 1) return false;
  if (lines_along_depth(view)) return view.outer > 0 || rows == 1;
  return view.element_bytes == 2 && view.outer == 1 && is_chunk_aligned(view, &View::outer) &&
         (view.channel > 0 || channels == 1);
}

/// Where the last window's corner lies, relative to the last element of the input.
int64_t upper_corner(const Window& window) {
  return (window.outputs - 1) * window.stride - window.pad - (window.input - 1);
}

bool has_window_map(const Contraction& c) {
  const View& a = c.a;
  if (c.used_window_axes() > 2 || c.batch_is_inner || c.groups.size() > 1 || a.block != 1 ||
      !lines_along_depth(a) || (a.outer <= 0 && c.batch > 1)) {
    return false;
  }
  // A slice must not reach into the next group, whose infinities a zero weight would not cancel.
  if (!c.groups.empty() && (c.channels % slice_depth(c) != 0 || a.group[0] != c.channels))
    return false;
  for (int axis = 1; axis < backend::window_axes; ++axis) {
    // The limits of a four-axis im2col map.
    const Window& window = c.window[axis];
    if (std::abs(window.pad) > 127 || std::abs(upper_corner(window)) > 127 || window.stride > 8 ||
        (window.taps - 1) * window.dilation > 255 || (a.spatial[axis] <= 0 && window.input > 1)) {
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
                             group_axis(c, view, 0)});
  } else {
    axes.insert(axes.end(), {group_axis(c, view, 0), group_axis(c, view, 1), {1, 0}});
  }
  TensorMap map = map_of(view, axes);
  map.box = {static_cast<uint32_t>(slice_depth(c)), lines_along_depth(view) ? tile_rows : 64U, 1, 1,
             1};
  return map;
}

TensorMap window_map(const Contraction& c, int tile_rows) {
  TensorMap map = map_of(c.a, {{c.channels * c.group_count(), 1},
                               {c.window[2].input, c.a.spatial[2]},
                               {c.window[1].input, c.a.spatial[1]},
                               {c.batch, c.a.outer}});
  map.box = {static_cast<uint32_t>(slice_depth(c)), static_cast<uint32_t>(tile_rows)};
  for (const Window& window : {c.window[2], c.window[1]}) {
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
  if (c.a.element_bytes != 2 || c.channel_is_inner || !c.batch_is_inner) return false;
  const std::optional<Contraction> flat = with_flat_depth(c);
  return flat && has_matrix_map(flat->b, c.columns, c.depth()) && !lines_along_depth(flat->b) &&
         !lines_along_depth(c.a) && !lines_along_depth(c.b) && has_window_map(forward_of(c));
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
  return c.groups.size() <= 2 && has_matrix_map(c.a, c.batch, c.channels) ? TmaForm::matrix
                                                                          : TmaForm::none;
}

TensorMap a_map(const Contraction& c, int tile_rows) {
  switch (tma_form(c)) {
    case TmaForm::windows_along_rows: return window_map(c, tile_rows);
    case TmaForm::windows_along_depth: return window_map(forward_of(c), slice_depth(c));
    default: return matrix_map(c, c.a, c.batch, tile_rows);
  }
}

TensorMap b_map(const Contraction& c, int tile_columns) {
  const Contraction plain = tma_form(c) == TmaForm::windows_along_depth ? *with_flat_depth(c) : c;
  return matrix_map(plain, plain.b, c.columns, tile_columns);
}

}  // namespace assay::cuda
