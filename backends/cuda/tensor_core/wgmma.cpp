// Planning for kernels/wgmma.cu: which contractions TMA can fetch, and their tensor maps.
#include <algorithm>
#include <cstdlib>

#include "assay_tensor_core_kernels.hpp"
#include "backends/common/contraction/launch.hpp"
#include "backends/cuda/tensor_core/common.hpp"

namespace assay::cuda {
namespace {

using backend::Contraction;
using backend::DeviceTraits;
using backend::TensorMap;
using backend::Tile;
using backend::View;
using backend::Window;

struct MapAxis {
  int64_t extent;
  int64_t stride;  ///< In elements.
};

bool is_along_depth(const View& view) {
  return view.channel == 1 && is_chunk_aligned(view, &View::channel);
}

/// wgmma transposes 16-bit tiles only. Of the first two axes of a map, neither can broadcast.
bool has_matrix_map(const View& view, int64_t rows, int64_t channels) {
  if (view.block != 1) return false;
  if (is_along_depth(view)) return view.outer > 0 || rows == 1;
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
      !is_along_depth(a) || (a.outer <= 0 && c.batch > 1)) {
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
  if (!is_along_depth(view)) std::swap(axes[0], axes[1]);
  if (c.used_window_axes() > 0) {
    axes.insert(axes.end(), {{c.window[2].taps, view.spatial[2]},
                             {c.window[1].taps, view.spatial[1]},
                             group_axis(c, view, 0)});
  } else {
    axes.insert(axes.end(), {group_axis(c, view, 0), group_axis(c, view, 1), {1, 0}});
  }
  TensorMap map = map_of(view, axes);
  map.box = {static_cast<uint32_t>(slice_depth(c)), is_along_depth(view) ? tile_rows : 64U, 1, 1,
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

bool tma_can_fetch(const Contraction& c) {
  // Coordinates are 32-bit, and padding is filled with the integer 0.
  if (std::max({c.rows(), c.columns, c.depth(), c.group_count() * c.channels}) >=
          backend::narrow_index_limit ||
      c.a_zero_point != 0 || c.b_has_zero_points || !has_matrix_map(c.b, c.columns, c.channels)) {
    return false;
  }
  if (c.used_window_axes() > 0) return has_window_map(c);
  return c.groups.size() <= 2 && has_matrix_map(c.a, c.batch, c.channels);
}

class WgmmaEngine final : public TensorCoreEngine {
 public:
  std::string name() const override { return "wgmma"; }
  bool runs_on(const DeviceTraits& device) const override {
    return device.compute_capability == 90;
  }

  std::vector<Tile> tiles(const Contraction& c, const DeviceTraits& device) const override {
    if (peak_speed(c, device) == 0 || !tma_can_fetch(c)) return {};
    const int k = slice_depth(c);
    const double speed = peak_speed(c, device) * static_cast<double>(c.channels) /
                         static_cast<double>(round_up(c.channels, k));
    // Small tiles are held back by the bytes that they fetch per multiply-add.
    return {{64, 64, k, 0.25 * speed, 2 * k},   {64, 128, k, 0.36 * speed, 2 * k},
            {128, 64, k, 0.36 * speed, 2 * k},  {256, 64, k, 0.45 * speed, 2 * k},
            {128, 128, k, 0.55 * speed, 2 * k}, {256, 128, k, 0.66 * speed, 2 * k},
            {128, 256, k, 0.7 * speed, 2 * k}};
  }

  backend::Launch launch(const Contraction& c, const Tile& tile,
                         const DeviceTraits& device) const override {
    constexpr int64_t alignment_and_barriers = 1024 + 256;
    const int64_t stage_bytes = int64_t{128} * (tile.m + tile.n);
    const int64_t stages =
        std::min<int64_t>((device.shared_bytes - alignment_and_barriers) / stage_bytes, 12);
    const int consumers = tile.m > 64 ? 2 : 1;

    backend::KernelSource kernel = tensor_core_kernel(
        "wgmma_tiles", {kernel_text::tma_cu, kernel_text::wgmma_cu}, c, tile, device);
    define_wgmma(kernel, c.a.dtype, c.b.dtype, tile.n, is_along_depth(c.a), is_along_depth(c.b));
    kernel.defines.insert({{"STAGES", std::to_string(stages)},
                           {"CONSUMERS", std::to_string(consumers)},
                           {"A_ALONG_DEPTH", backend::flag(is_along_depth(c.a))},
                           {"B_ALONG_DEPTH", backend::flag(is_along_depth(c.b))}});
    std::vector<backend::Argument> arguments = contraction_arguments(c);
    arguments.emplace_back(c.used_window_axes() > 0 ? window_map(c, tile.m)
                                                    : matrix_map(c, c.a, c.batch, tile.m));
    arguments.emplace_back(matrix_map(c, c.b, c.columns, tile.n));
    return {.kernel = kernel,
            .groups = std::min<int64_t>(tile_count(c, tile), device.compute_units),
            .group_size = 128 * (consumers + 1),
            .shared_bytes = stages * stage_bytes + alignment_and_barriers,
            .arguments = arguments};
  }
};

}  // namespace

const backend::Engine& wgmma_engine() {
  static const WgmmaEngine engine;
  return engine;
}

}  // namespace assay::cuda
