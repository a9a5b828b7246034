#include "backends/common/scatter/grouping.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"

namespace assay::backend {
namespace {

// The limits of grouping_buckets.cl.
constexpr int64_t most_buckets = 512;
constexpr int64_t most_tiles = 512;
constexpr int64_t item_bits = 21;
constexpr int64_t most_digits = 1 << (32 - item_bits);

int64_t largest_bucket_group(const DeviceTraits& device) {
  return power_below(std::min<int64_t>(device.max_group_size, device.is_cpu ? 256 : 512));
}

/// Words in shared memory, beside 13 KiB of counts.
int64_t staged_words(const DeviceTraits& device) {
  return std::min<int64_t>(16 * largest_bucket_group(device),
                           device.shared_bytes >= 47 << 10 ? 8192 : 4096);
}

Grouping in_buckets(const KeyedItems& keyed, WorkspaceCursor& workspace,
                    const DeviceTraits& device) {
  const int64_t items = keyed.items;
  const int64_t staged = staged_words(device);
  // A tile for each compute unit, with runs of about 32 items.
  const int64_t spread =
      device.is_cpu ? most_tiles : std::min<int64_t>(device.compute_units, most_tiles);
  const int64_t tile = std::min(
      std::max<int64_t>(power_above(ceil_div(items, spread)), device.is_cpu ? 256 : 1024), staged);
  const auto group_size =
      static_cast<int>(std::min(std::max<int64_t>(tile / 4, 256), largest_bucket_group(device)));
  const int64_t wanted =
      std::max({ceil_div(keyed.keys, most_digits), ceil_div(8 * items, 7 * staged), tile / 32,
                std::min<int64_t>(items / 512, 128)});
  const int64_t buckets = std::min(power_above(wanted), most_buckets);
  const int64_t tiles = ceil_div(items, tile);
  const int64_t word = index_size(keyed.wide_index);

  Grouping grouping{.map = {exponent_of(buckets), ceil_div(keyed.keys, buckets), items > 1 << 15}};
  if (!keyed.list) grouping.unsorted = workspace.take(2 * word * items);
  const KeyList list = keyed.list.value_or(
      KeyList{grouping.unsorted.value_or(Place{}), keyed.wide_index ? DType::i64 : DType::i32, 2});
  grouping.sorted = workspace.take(2 * word * items);
  grouping.starts = workspace.take(word * (buckets * grouping.map.digits + 3));
  const Place words = workspace.take(4 * items);
  const Place runs = workspace.take(4 * tiles * buckets);

  const Bytes shape = struct_bytes(layout::BucketShape{.places = items,
                                                       .tiles = tiles,
                                                       .keys = keyed.keys,
                                                       .stride = list.stride,
                                                       .map = grouping.map},
                                   keyed.wide_index);
  const auto launch = [&](const char* entry, int64_t groups, std::vector<Argument> arguments) {
    KernelSource kernel =
        dialect_kernel(kernel_text::grouping_buckets_cl, device, keyed.wide_index);
    kernel.entry = entry;
    kernel.define({{"INDEX_TYPE", list.dtype},
                   {"ROUNDS", tile / group_size},
                   {"STAGED", staged},
                   {"HAS_HOT_KEY", grouping.map.has_hot_key},
                   {"ITEM_BITS", item_bits},
                   {"MOST_BUCKETS", most_buckets},
                   {"MOST_TILES", most_tiles},
                   {"GROUP_SIZE", group_size}});
    grouping.launches.push_back({.kernel = std::move(kernel),
                                 .groups = groups,
                                 .group_size = group_size,
                                 .arguments = std::move(arguments)});
    grouping.seconds += estimate_seconds(device, 0, 1, 16 * static_cast<double>(items), 0.8);
  };
  launch("fill_buckets", tiles, {list.place, fault_place(), words, runs, grouping.starts, shape});
  launch("sort_buckets", buckets, {words, runs, grouping.sorted, grouping.starts, shape});
  return grouping;
}

Grouping radix_sorted(int64_t items, int64_t keys, bool wide_index, WorkspaceCursor& workspace,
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
  grouping.sorted = *grouping.unsorted;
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

}  // namespace

bool fits_buckets(int64_t items, int64_t keys, const DeviceTraits& device) {
  // With few keys a few work-groups would do it all, and a radix sort has one pass.
  return items > 0 &&
         items <= std::min(int64_t{1} << item_bits, most_tiles * staged_words(device)) &&
         keys <= most_buckets * most_digits && items <= keys * 4096 &&
         device.max_group_size >= 32 && device.shared_bytes >= 32 << 10;
}

Grouping group_by_key(const KeyedItems& keyed, WorkspaceCursor& workspace,
                      const DeviceTraits& device) {
  return !keyed.keeps_order && fits_buckets(keyed.items, keyed.keys, device)
             ? in_buckets(keyed, workspace, device)
             : radix_sorted(keyed.items, keyed.keys, keyed.wide_index, workspace, device);
}

int BlockTree::levels() const {
  int levels = 0;
  // A level costs every run a launch, and only a crowd gains by it.
  while (longest >> ((levels + 1) * shift) > (levels == 0 ? 1 : 4 * team)) ++levels;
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
          .places = places, .columns = columns, .shift = shift, .levels = ready_levels, .map = map},
      wide_index);
}

}  // namespace assay::backend
