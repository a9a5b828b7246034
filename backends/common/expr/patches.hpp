// Maps with a transposed operand; expr_patches.cl explains the terms.
#pragma once

#include <optional>

#include "backends/common/expr/walk.hpp"

namespace assay::backend::fused {

/// If a view is contiguous along another axis than the first of `axes`, a walk with that axis
/// second. It has patches unless the two axes are too short for that. Its `steps` are not set.
std::optional<Walk> turning_walk(const Program& program, Axes axes, const DeviceTraits& device);

/// The patches of a walk, for work-groups that take so many vectors each.
class Patches {
 public:
  Patches(const Walk& walk, int64_t vectors);

  int64_t width() const { return width_; }
  int64_t height() const { return height_; }
  /// From patch to patch.
  Axes axes() const;
  /// Elements in an access to a turned view, of which a work-item has `share`.
  int64_t run(const Program& program, size_t view, int64_t share) const;

 private:
  const Walk& walk_;
  int64_t width_ = 1, height_ = 1;
};

/// The steps that a work-item of a patch may take, the best guess first.
Dims patch_steps(const Walk& walk, const DeviceTraits& device);

}  // namespace assay::backend::fused
