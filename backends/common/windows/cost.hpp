// Estimates of the kernels that work on windows.
#pragma once

#include <algorithm>

#include "assay/op.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {

/// The work-items that it takes to keep a device's memory busy.
inline int64_t items_to_fill(const DeviceTraits& device) {
  return int64_t{device.compute_units} * (device.is_cpu ? 64 : 1024);
}

/// For `items` work-items of so many `instructions`, which at best reach `byte_share` of the
/// memory's rate. Each waits for memory so many times, one after another.
inline double window_seconds(const Problem& problem, const DeviceTraits& device, int64_t items,
                             double instructions, double byte_share, double round_trips) {
  const auto count = static_cast<double>(std::max<int64_t>(items, 1));
  // A GPU's item has many loads under way, so a quarter of the items keep it busy.
  const double filled =
      std::min((device.is_cpu ? 1 : 4) * count / static_cast<double>(items_to_fill(device)), 1.0);
  return estimate_seconds(device, 2 * count * instructions, 0.7 * filled, cost_of(problem).bytes,
                          byte_share * filled) +
         (device.is_cpu ? 0 : 0.2e-6 * round_trips);
}

}  // namespace assay::backend
