// The geometry that a convolution and its two gradients share.
#pragma once

#include <cstdint>
#include <vector>

#include "assay/problem.hpp"

namespace assay {

/// Output `o` and tap `t` meet the dilated input at o * stride + t * dilation - pad.before.
/// With `flip`, the weight used there is tap `taps - 1 - t`.
struct ConvAxis {
  int64_t input = 1;
  int64_t taps = 1;
  int64_t output = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t input_dilation = 1;
  IntPair pad{0, 0};
  bool flip = false;
};

/// Always in the forward convolution's terms: x is [batch, channels, inputs...],
/// w is [filters, channels / groups, taps...] and y is [batch, filters, outputs...].
struct ConvGeometry {
  int64_t batch = 0;
  int64_t channels = 0;
  int64_t filters = 0;
  int64_t groups = 1;
  std::vector<ConvAxis> axes;

  int64_t group_channels() const { return channels / groups; }
  int64_t group_filters() const { return filters / groups; }
  /// The product of one field over the axes, as in `volume(&ConvAxis::taps)`.
  int64_t volume(int64_t ConvAxis::*field) const;
  Dims output_shape() const;
};

/// Of `conv`, `conv_backward_data` or `conv_backward_filter`. Refuses an impossible one.
ConvGeometry conv_geometry(const Problem& problem);

}  // namespace assay
