// The geometry that the pools and their gradients share.
#pragma once

#include <cstdint>
#include <vector>

#include "assay/problem.hpp"

namespace assay {

/// Tap `t` of window `o` meets the input at o * stride + t * dilation - pad.before.
/// Every window has a tap inside the input. With `ceil_mode` the last may overhang the padding.
struct PoolAxis {
  int64_t input = 1;
  int64_t taps = 1;
  int64_t output = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  IntPair pad{0, 0};

  int64_t span() const { return (taps - 1) * dilation + 1; }
};

/// Always in the forward op's terms: x is [batch, channels, inputs...] and y is
/// [batch, channels, outputs...].
struct PoolGeometry {
  int64_t batch = 0;
  int64_t channels = 0;
  std::vector<PoolAxis> axes;

  /// One field of each axis, as in `column(&PoolAxis::taps)`.
  Dims column(int64_t PoolAxis::*field) const;
  int64_t taps() const { return product(column(&PoolAxis::taps)); }
  Dims output_shape() const;
};

/// Of `max_pool`, `avg_pool` or their gradients. Refuses an impossible one.
PoolGeometry pool_geometry(const Problem& problem);

}  // namespace assay
