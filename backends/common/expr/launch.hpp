// The text and the arguments of expr.cl for one program.
#pragma once

#include "backends/common/expr/tiles.hpp"

namespace assay::backend::fused {

struct LaunchOptions {
  /// Compiles for ranks in steps of four and for teams of any size, so that a build serves more.
  bool is_general = false;
  int64_t partial_count = 0;  ///< For each row, in the workspace between launches.
};

Launch launch_of(const DeviceTraits& device, const Program& program, const Walk& walk,
                 const Tile& tile, const LaunchOptions& options = {});

}  // namespace assay::backend::fused
