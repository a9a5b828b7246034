// A convolution and its two gradients on dense tensors. All three go through one table, which
// says for each tap and output position where the forward convolution reads.
#pragma once

#include <vector>

#include "assay/ops/conv.hpp"

namespace assay::reference {

class Convolution {
 public:
  explicit Convolution(const ConvGeometry& conv);

  // Each adds to its last argument. Scalar is float, double or long double.
  template <class Scalar>
  void forward(const Scalar* x, const Scalar* w, Scalar* y) const;
  template <class Scalar>
  void backward_data(const Scalar* dy, const Scalar* w, Scalar* dx) const;
  template <class Scalar>
  void backward_filter(const Scalar* x, const Scalar* dy, Scalar* dw) const;
  /// The most that one of those holds on all threads together, with Scalars of so many bytes.
  double scratch_bytes(bool is_filter_gradient, double scalar_bytes) const;

  ConvGeometry geometry;
  int64_t channels, filters;      ///< Of one group.
  int64_t inputs, taps, outputs;  ///< Products over the spatial axes.

 private:
  /// Evenly spaced elements of x that one tap reads at evenly spaced positions.
  struct Run {
    int64_t patch;   ///< The first one's place in a table that is indexed [tap][position],
    int64_t source;  ///< and in channel 0 of x.
    int64_t count;
  };
  struct Sources {
    std::vector<Run> runs;  ///< What they leave out is padding.
    int64_t patches = 0;    ///< The size of the table.
    bool pads = false;
  };

  /// For `count` positions from `first`, numbered through the batch.
  Sources sources(int64_t first, int64_t count) const;
  /// For each combination of taps on all axes but the last: where the row of x starts that a row
  /// of outputs reads, or -1 for padding.
  void row_starts(int64_t row, std::vector<int64_t>& starts) const;
  /// Writes a row of `patches` for each tap of `channel_count` channels, starting at `x`.
  template <class Scalar>
  void unfold(const Scalar* x, int64_t channel_count, const Sources& table, Scalar* patches) const;
  /// The reverse: adds each patch to the element that it came from.
  template <class Scalar>
  void fold(const Scalar* patches, int64_t channel_count, const Sources& table, Scalar* x) const;

  int64_t patch_step_, source_step_;  ///< Within every run.
};

}  // namespace assay::reference
