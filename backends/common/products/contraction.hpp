// The one form that matmul, convolution and both its gradients are lowered to.
//
// For each group, y is a matrix product of `rows` by `columns` with sums of `depth` terms:
//
//   y[batch, column, output] = epilogue(sum over channel and tap of
//                                       a[batch, channel, output * stride + tap * dilation - pad]
//                                       * b[column, channel, tap])
//
// A row is a batch index and an output position; a depth is a channel and a tap. A matmul has no
// window. A gradient is a convolution whose operands and axes have swapped roles, which strides
// alone can express, so each kernel is written once and serves all four ops.
#pragma once

#include <array>
#include <vector>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

namespace layout {
#include "backends/common/products/kernels/contraction.h"
}
using layout::window_axes;

/// An operand, indexed [group..., outer, channel, spatial...] as in the formula above.
/// Strides are in elements, and negative along a flipped axis.
struct View {
  Place place;
  DType dtype = DType::f32;
  int64_t element_bytes = 4;
  int64_t alignment = ASSAY_WORKSPACE_ALIGNMENT;
  Dims group;  ///< Innermost first, as Contraction::groups.
  int64_t outer = 0;
  int64_t channel = 0;
  std::array<int64_t, window_axes> spatial{};
  int64_t block = 1;
  bool has_padded_lines = false;  ///< Its contiguous axis may be read on to a multiple of 16 bytes.

  bool exists() const { return place.space != Place::Space::nowhere; }
  void advance(int64_t elements);
  /// Reverses a spatial axis of `extent` elements.
  void flip(int axis, int64_t extent);
};

/// A view of an operand with only its place, type and alignment set.
View operand_view(const Problem& problem, std::string_view name);
View workspace_view(uint64_t offset, DType dtype, size_t group_rank);
/// With `outer` and `channel` exchanged.
View transposed(View view);

struct Window {
  int64_t outputs = 1;
  int64_t taps = 1;
  int64_t input = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t input_dilation = 1;
  int64_t pad = 0;

  /// Whether every tap of every output meets an element of the input.
  bool stays_inside() const;
};

/// Outputs for taps, and stride for dilation: a convolution's window from its filter gradient's.
Window exchanged(Window window);

struct Contraction {
  Dims groups;  ///< Innermost first.
  int64_t batch = 1;
  int64_t columns = 1;
  int64_t channels = 1;
  std::array<Window, window_axes> window;  ///< Unused axes come first.
  View a, b, y, bias, side, scales;
  Place packed_b;  ///< See Tile::packed_bytes.

  bool is_filter_gradient = false;
  // The order of indices within a row and within a depth, chosen to follow memory.
  bool batch_is_inner = false;
  bool channel_is_inner = false;

  double alpha = 1;
  double side_scale = 1;
  bool relu = false;
  bool allows_tf32 = false;
  // For integer operands.
  bool scaled = false;
  bool fixed_point = false;
  bool prefers_wide_index = false;  ///< As the device does.
  bool b_has_zero_points = false;
  int64_t a_zero_point = 0;
  int64_t y_zero_point = 0;

  /// Of a tiled kernel: the rows and columns that it takes at a time.
  int64_t tile_m = 0, tile_n = 0;
  /// Of a tile with a halo: so many outputs at the end of the window's last axis are not stored.
  int64_t spare_outputs = 0;

  /// For grouped_matmul, whose groups share out the `batch` rows: the table of kernels/row_tiles.h.
  Place row_tiles;
  int64_t row_tile_count = 0;

  /// It shares no memory that is written with the contraction just before, so both may run at once.
  bool is_independent = false;

  /// With more than one split, y holds each one's partial sums, `split_stride` apart; but see
  /// Tile::cluster_k.
  int64_t splits = 1;
  int64_t split_depth = 0;
  int64_t split_stride = 0;

  int64_t group_count() const { return product(groups); }
  int64_t volume(int64_t Window::*field) const;
  int64_t rows() const { return batch * volume(&Window::outputs); }
  int64_t depth() const { return channels * volume(&Window::taps); }
  int64_t output_count() const { return group_count() * rows() * columns; }
  /// How many of the last axes have more than one output or tap, or any padding.
  int used_window_axes() const;

  /// Whether every window does.
  bool stays_inside() const;

  bool has_integers() const { return !is_float(a.dtype); }
  bool is_fused() const { return bias.exists() || side.exists() || relu; }
  bool has_row_tiles() const { return row_tiles.space != Place::Space::nowhere; }
  DType real_type() const { return b.dtype == DType::f64 ? DType::f64 : DType::f32; }
  DType sum_type() const { return has_integers() ? DType::i32 : real_type(); }

  /// Those indexed like y.
  std::array<View*, 4> output_views() { return {&y, &bias, &side, &scales}; }
  std::array<View*, 6> views() { return {&a, &b, &y, &bias, &side, &scales}; }

  double flops() const;
  /// If each element moved once. A factor that groups share counts half where it comes again, from
  /// the cache.
  double bytes() const;
};

}  // namespace assay::backend
