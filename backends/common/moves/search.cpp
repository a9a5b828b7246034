#include "backends/common/moves/search.hpp"

#include <algorithm>

#include "backends/common/moves/slice_recipe.hpp"

namespace assay::backend {
namespace {

constexpr int64_t most_added_rows = 1 << 15;
constexpr int64_t most_stored_rows = 1 << 16;

/// Every group reads the whole list, so there is one to a compute unit. Narrow strips keep it
/// brief for a group that has a crowded key.
layout::SearchShape search_split(int64_t items, int64_t words, int most_rows,
                                 const DeviceTraits& device) {
  constexpr int64_t strip_words = 32;
  const int64_t least_chunks = ceil_div(items, most_rows);
  const int64_t most_strips = std::clamp<int64_t>(device.compute_units / least_chunks, 1,
                                                  std::max<int64_t>(words / strip_words, 1));
  const int64_t width = ceil_div(words, most_strips), strips = ceil_div(words, width);
  const int64_t rows = ceil_div(items, std::max(device.compute_units / strips, least_chunks));
  return {divisor(strips), divisor(rows), divisor(width)};
}

}  // namespace

std::optional<Recipe> searched_slices(const Planning& planning, const SliceOperands& operands,
                                      bool adds) {
  const DeviceTraits& device = planning.device;
  const Tensor& index = planning.problem["index"];
  const bool wide_index = needs_wide_index(device, planning.problem);
  const Slices slices(planning, operands, wide_index);
  const int64_t items = index.shape.front(), words = slices.words();
  // A group has a total for each of its work-items in 32 KiB.
  const int64_t largest = device.is_cpu ? 64 : adds && slices.lanes() > 8 ? 512 : 1024;
  const auto group_size =
      static_cast<int>(power_below(std::min<int64_t>(device.max_group_size, largest)));
  const int most_rows = std::min(group_size, 512);
  if (items == 0 || words == 0 || slices.key_count() == 0 ||
      items > (adds ? most_added_rows : most_stored_rows) || group_size < 64 ||
      device.shared_bytes < (device.is_cpu ? 32 : 48) << 10) {
    return std::nullopt;
  }
  const layout::SearchShape split = search_split(items, words, most_rows, device);
  const int64_t groups = split.strips.value * ceil_div(items, split.rows.value);

  KernelSource kernel = slices.kernel(kernel_text::slices_search_cl, adds);
  kernel.define({{"ADDS", adds},
                 {"MOST_ADDED", most_added_rows},
                 {"ROWS", most_rows},
                 {"STEPS", device.is_cpu ? 1
                           : adds        ? 2
                                         : 4},
                 {"GROUP_SIZE", group_size}});
  slices.define_list(kernel);
  const Launch launch{
      .kernel = kernel,
      .groups = groups,
      .group_size = group_size,
      .arguments = slices.arguments(
          {slices.place("index"), slices.place(operands.rows), slices.place(operands.target),
           fault_place(), struct_bytes(slices.list_shape(operands.target), wide_index),
           struct_bytes(split, wide_index)},
          items * words, false)};

  // A group's reading of the list costs most of what it would from memory.
  const double bytes =
      (adds ? 3 : 2) * static_cast<double>(items) * slices.slice_bytes() +
      0.75 * static_cast<double>(groups * index.element_count() * size_of(index.dtype));
  const bool is_transposed = slices.has_scattered_target() || slices.band() < words;
  const int64_t trips = adds ? 2 + 2 * items / std::max<int64_t>(slices.key_count(), 1) : 0;
  const double seconds =
      estimate_seconds(device, 0, 1, bytes, is_transposed ? scattered_share : 0.8) +
      seconds_of_round_trips(device, trips);
  return Recipe{{.name = "search", .estimated_seconds = seconds}, {launch}};
}

}  // namespace assay::backend
