#include "backends/common/scatter/grouping.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {

Grouping group_by_key(int64_t items, int64_t keys, bool wide_index, WorkspaceCursor& workspace,
                      const DeviceTraits& device) {
  constexpr int64_t rounds = 8;
  const int64_t radix = power_below(std::min(device.max_group_size, 256));
  const int64_t tiles = ceil_div(items, radix * rounds);
  const int64_t word = index_size(wide_index);
  Grouping grouping{.unsorted = workspace.take(2 * word * items),
                    .starts = workspace.take(word * (keys + 1))};
  Place spare = workspace.take(2 * word * items);
  const Place counts = workspace.take(word * radix * (tiles + 1));

  int64_t shift = 0;
  const auto launch = [&](const char* entry, int64_t groups, std::vector<Argument> arguments,
                          int64_t bytes) {
    KernelSource kernel = dialect_kernel(kernel_text::grouping_sort_cl, device, wide_index);
    kernel.entry = entry;
    kernel.define({{"GROUP_SIZE", radix}, {"ROUNDS", rounds}});
    const layout::SortShape shape{.places = items, .tiles = tiles, .keys = keys, .shift = shift};
    arguments.emplace_back(struct_bytes(shape, wide_index));
    grouping.launches.push_back({.kernel = std::move(kernel),
                                 .groups = groups,
                                 .group_size = static_cast<int>(radix),
                                 .arguments = std::move(arguments)});
    grouping.seconds += estimate_seconds(device, 0, 1, static_cast<double>(bytes), 0.8);
  };
  grouping.sorted = grouping.unsorted;
  for (; items > 1 && (keys - 1) >> shift > 0; shift += exponent_of(radix)) {
    launch("count_digits", tiles, {grouping.sorted, counts}, 2 * word * items);
    launch("sum_counts", radix, {counts}, 0);
    // Scattered writes cost about twice their bytes.
    launch("move_by_digit", tiles, {grouping.sorted, counts, spare}, 6 * word * items);
    std::swap(grouping.sorted, spare);
  }
  launch("find_starts", ceil_div(keys + 1, radix), {grouping.sorted, grouping.starts},
         16 * word * keys);
  return grouping;
}

int BlockTree::levels() const {
  int levels = 0;
  while (longest >> ((levels + 1) * shift) > 1) ++levels;
  return levels;
}

int64_t BlockTree::total_count() const {
  int64_t blocks = 0;
  for (int level = 1; level <= levels(); ++level) blocks += blocks_at(level);
  return blocks * columns;
}

Bytes BlockTree::argument(int ready_levels, bool wide_index) const {
  return struct_bytes(
      layout::BlockTree{
          .places = places, .columns = columns, .shift = shift, .levels = ready_levels},
      wide_index);
}

}  // namespace assay::backend
