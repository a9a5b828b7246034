// The host's side of the pooling kernels: their types, their PoolShape and their arguments.
#pragma once

#include <array>

#include "assay/ops/pool.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {

/// What one work-item, or one team of them, has of the tensor that a kernel walks.
struct PoolTile {
  int64_t columns = 1;
  int64_t rows = 1;
  int64_t channels = 1;
  int64_t team = 1;
};

/// A pool or its gradient, in the forward op's terms: x also stands for dx, and y for dy.
class Pooling {
 public:
  Pooling(const Planning& planning, bool fixed_point);

  /// The widest vector of up to `most` elements that every row of `tensor` along `axis` is made of.
  static int64_t lanes_along(const Tensor& tensor, int axis, int64_t most);
  /// The same for y and the indices together.
  int64_t window_lanes(int axis, int64_t most) const;
  const Tensor& written() const { return is_backward ? x : y; }
  /// Work-items or teams.
  int64_t tile_count(const PoolTile& tile) const;
  /// The largest that a sum or maximum of a quantized x can be, less its zero point.
  double largest_value() const;

  /// A general kernel assumes nothing of the geometry, so that one build serves all.
  KernelSource kernel(const KernelFile& file, bool is_general) const;
  Launch launch(KernelSource kernel, const PoolTile& tile) const;
  /// Adds the check of the indices, where there are any to read.
  Recipe recipe(Algorithm algorithm, Launch launch) const;

  const Problem& problem;
  const DeviceTraits& device;
  const bool is_backward;
  const bool takes_maximum;
  const Tensor& x;
  const Tensor& y;
  const Tensor* const indices;
  const PoolGeometry geometry;
  const std::array<PoolAxis, 3> axes;  ///< W, H and D, whether x has them or not.
  const bool rescales;

 private:
  Bytes shape_bytes(const Tensor& walked, const PoolTile& tile) const;
  KernelSource geometry_kernel(const KernelFile& file, DType real, bool is_general) const;
  bool counts_pad() const;
  void define_forward_types(KernelSource& kernel) const;
  bool needs_wide_index() const;
  DType real() const;

  bool fixed_point_;
};

}  // namespace assay::backend
