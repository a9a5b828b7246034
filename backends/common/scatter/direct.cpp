// The gather that reads global memory.
#include "backends/common/scatter/algorithms.hpp"

namespace assay::backend::scatter {

namespace {

Launch gather_launch(const Lines& lines, const Axes& walk, const DeviceTraits& device) {
  constexpr int64_t batch = 4;
  Launch launch =
      line_launch({"gather_entries", kernel_text::scatter_gather_cl, {{"BATCH", batch}}, true},
                  lines, {}, walk, device);
  launch.groups = ceil_div(launch.groups, batch);
  return launch;
}

/// Lines that lie side by side are taken a strip at a time, so that the cache holds their slots.
std::vector<Launch> gather_launches(Lines lines, const DeviceTraits& device) {
  constexpr int64_t cached_bytes = 4 << 20;
  Axes walk = lines.entries();
  const int64_t line_bytes = std::max<int64_t>(lines.extent, 1) * size_of(lines.dtype);
  const int64_t strip = std::max<int64_t>(power_below(cached_bytes / line_bytes), 64);
  if (walk.size() != 2 || walk[0].strides[AT_POSITION] != 0 || walk[1].strides[AT_POSITION] == 0 ||
      lines.has_columns() || walk[0].extent < 4 * strip) {
    return {gather_launch(lines, walk, device)};
  }
  const int64_t whole = walk[0].extent / strip * strip;
  Axis strips = in_vectors({walk[0]}, strip).front();
  strips.extent = whole / strip;
  std::vector launches{gather_launch(lines, {{strip, walk[0].strides}, walk[1], strips}, device)};
  walk[0].extent -= whole;
  if (walk[0].extent == 0) return launches;
  for (size_t role = 0; role < lines.operands.size(); ++role) {
    std::optional<LineOperand>& operand = lines.operands[role];
    if (operand)
      operand->place.offset += whole * walk[0].strides[role] * size_of(operand->view.dtype);
  }
  launches.push_back(gather_launch(lines, walk, device));
  return launches;
}

}  // namespace

Recipe direct_gather(const Lines& lines, const DeviceTraits& device) {
  const Lines packed = packed_across(lines, 16 / size_of(lines.dtype)).value_or(lines);
  // A scattered read costs a whole sector, of which caches save some.
  const auto entries = static_cast<double>(lines.count() * lines.length);
  const double read = lines.has_columns() ? static_cast<double>(size_of(lines.dtype)) : 12;
  const double bytes = lines.entry_bytes() + entries * read;
  return {{.name = "direct", .estimated_seconds = estimate_seconds(device, 0, 1, bytes, 0.85)},
          gather_launches(packed, device)};
}

}  // namespace assay::backend::scatter
