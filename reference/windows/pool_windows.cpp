#include "reference/windows/pool_windows.hpp"

#include "assay/ops/pool.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

void PoolWindows::Members::add(int64_t member) {
  if (count == 0) first = member;
  if (count == 1) step = member - first;
  ++count;
}

double PoolWindows::bytes_for(const Problem& problem) {
  const PoolGeometry geometry = pool_geometry(problem);
  if (geometry.batch == 0 || geometry.channels == 0) return 0;
  double bytes = 0;
  for (const PoolAxis& axis : geometry.axes) {
    bytes += table_bytes<Members>(axis.input + axis.output) + table_bytes<int64_t>(axis.output);
  }
  return bytes;
}

PoolWindows::PoolWindows(const Problem& problem) {
  const PoolGeometry geometry = pool_geometry(problem);
  if (geometry.batch == 0 || geometry.channels == 0) return;
  const bool averages = problem.attributes.contains("count_pad");
  const bool counts_pad = averages && problem.attribute<bool>("count_pad");
  std::vector<PoolAxis> axes = geometry.axes;
  axes.insert(axes.begin(), 3 - axes.size(), PoolAxis{});
  for (size_t index = 0; index < 3; ++index) {
    const PoolAxis& axis = axes[index];
    taps_[index].resize(axis.output);
    covers_[index].resize(axis.input);
    divisors_[index].reserve(axis.output);
    for (int64_t window = 0; window < axis.output; ++window) {
      int64_t counted = 0;
      for (int64_t tap = 0; tap < axis.taps; ++tap) {
        const int64_t at = window * axis.stride + tap * axis.dilation - axis.pad.before;
        const bool inside = at >= 0 && at < axis.input;
        if (inside || (counts_pad && at < axis.input + axis.pad.after)) ++counted;
        if (!inside) continue;
        taps_[index][window].add(at);
        covers_[index][at].add(window);
      }
      divisors_[index].push_back(averages ? counted : 1);
    }
  }
}

PoolWindows::Coordinates PoolWindows::locate(const Links& links, int64_t index) {
  Coordinates at{};
  for (size_t axis = 3; axis > 0; --axis) {
    const int64_t extent = std::ssize(links[axis - 1]);
    if (extent == 1) continue;
    at[axis] = index % extent;
    index /= extent;
  }
  at[0] = index;
  return at;
}

}  // namespace assay::reference
