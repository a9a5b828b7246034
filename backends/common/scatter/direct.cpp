// The gather that reads global memory.
#include "backends/common/scatter/algorithms.hpp"

namespace assay::backend::scatter {

Recipe direct_gather(const Lines& lines, const DeviceTraits& device) {
  constexpr int64_t batch = 4;
  const Lines packed = packed_across(lines, 16 / size_of(lines.dtype)).value_or(lines);
  Launch launch =
      line_launch({"gather_entries", kernel_text::scatter_gather_cl, {{"BATCH", batch}}, true},
                  packed, {}, packed.entries(), device);
  launch.groups = ceil_div(launch.groups, batch);

  // A scattered read costs a whole sector, of which caches save some.
  const auto entries = static_cast<double>(lines.count() * lines.length);
  const double read = lines.has_columns() ? static_cast<double>(size_of(lines.dtype)) : 12;
  const double bytes = lines.entry_bytes() + entries * read;
  return {{.name = "direct", .estimated_seconds = estimate_seconds(device, 0, 1, bytes, 0.85)},
          {launch}};
}

}  // namespace assay::backend::scatter
