// A convolution and its two gradients on dense tensors. All three go through one table, which
// says for each tap and output position where the forward convolution reads.
#pragma once

#include <span>

#include "assay/ops/conv.hpp"

namespace assay::reference {

class Convolution {
 public:
  explicit Convolution(const ConvGeometry& conv);

  // Each adds to its last argument. Scalar is double or long double.
  template <class Scalar>
  void forward(const Scalar* x, const Scalar* w, Scalar* y) const;
  template <class Scalar>
  void backward_data(const Scalar* dy, const Scalar* w, Scalar* dx) const;
  template <class Scalar>
  void backward_filter(const Scalar* x, const Scalar* dy, Scalar* dw) const;

  ConvGeometry geometry;
  int64_t channels, filters;      ///< Of one group.
  int64_t inputs, taps, outputs;  ///< Products over the spatial axes.

 private:
  /// For `count` positions from `first`, numbered through the batch, and indexed [tap][position]:
  /// the element of x that is read in channel 0, or -1 for padding.
  std::vector<int64_t> sources(int64_t first, int64_t count) const;
  /// Writes a row of `patches` for each tap of `channel_count` channels, starting at `x`.
  template <class Scalar>
  void unfold(const Scalar* x, int64_t channel_count, std::span<const int64_t> table,
              Scalar* patches) const;
};

}  // namespace assay::reference
