// The convolutions that vendor libraries can describe.
#pragma once

#include <algorithm>
#include <optional>

#include "assay/ops/conv.hpp"

namespace assay::backend {

/// It has at least two spatial axes, none cropped or with a dilated input.
struct PlainConv {
  ConvGeometry geometry;
  bool flip = false;  ///< Of all axes.

  bool is_padded_evenly() const {
    return std::ranges::all_of(
        geometry.axes, [](const ConvAxis& axis) { return axis.pad.before == axis.pad.after; });
  }
};

/// Of `conv` or a gradient, with no empty or quantized operand. One spatial axis becomes the
/// second of two.
std::optional<PlainConv> as_plain_conv(const Problem& problem);

}  // namespace assay::backend
