// The algorithms that keep a line's slots in shared memory.
#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/knobs.hpp"
#include "backends/common/scatter/algorithms.hpp"

namespace assay::backend::scatter {
namespace {

/// More entries at a time spill registers, and prefetching them into the cache only slows them.
constexpr int64_t row_batch = 4;
constexpr int64_t entries_per_item = 8;
constexpr int64_t row_lanes = 4;
constexpr int64_t usual_shared_bytes = 32 << 10;
constexpr int64_t reserved_shared_bytes = 1024;  ///< Compilers keep a little for themselves.

struct RowJob {
  const char* entry;
  KernelFile file;
  bool updates = false;
  Reduction reduction;
  int64_t value_bytes;
  int64_t mark_bytes;
  int64_t most_windows;  ///< Each reads all of the line's entries, mostly from the cache.
  double slot_traffic;   ///< In bytes.

  int64_t shared_bytes(int64_t slots) const { return slots * (value_bytes + mark_bytes); }
};

struct RowWindows {
  int64_t count;
  int64_t slots;
};

/// OpenCL fixes a kernel's shared memory when it builds it, so there are few sizes: the usual one,
/// or a whole share of what a compute unit has.
int64_t built_shared_bytes(int64_t needed, int64_t capacity, bool repays_a_build) {
  if (needed <= usual_shared_bytes) return std::min(capacity, usual_shared_bytes);
  const int64_t shares = repays_a_build ? capacity / (needed + reserved_shared_bytes) : 1;
  return shares > 1 ? round_up(capacity / shares - reserved_shared_bytes, 16) : capacity;
}

bool steps_by_one(const Lines& lines) {
  return std::ranges::all_of(std::array{AT_INDEX, AT_SRC, AT_X, AT_Y}, [&](Role role) {
    return !lines.operands[role] || lines.steps[role] == 1;
  });
}

Recipe row_recipe(const RowJob& job, const Lines& lines, RowWindows windows, int64_t group_size,
                  int64_t capacity, const DeviceTraits& device) {
  const Lines packed = packed_along(lines, row_lanes).value_or(lines);
  const int64_t wanted = std::max(lines.length, windows.slots) / entries_per_item;
  int64_t team = std::min(power_above(wanted), group_size);
  const auto shared_bytes = [&] { return job.shared_bytes(group_size / team * windows.slots); };
  while (team < group_size && shared_bytes() > std::min(capacity, usual_shared_bytes)) team *= 2;

  const bool is_cuda = device.runtime == Runtime::cuda;
  const int64_t residents = std::clamp<int64_t>(capacity / (shared_bytes() + reserved_shared_bytes),
                                                1, std::max<int64_t>(1536 / group_size, 1));
  LineKernel kernel{job.entry, job.file, {}, true};
  kernel.macros = {{"BATCH", row_batch}, {"COLUMNS", 1}, {"ACCUMULATORS_SHARED", 1}};
  if (uses_atomics64(lines, job.reduction) && job.updates)
    kernel.macros.emplace("USES_ATOMICS64", 1);
  if (lines.repay_a_build() && steps_by_one(lines)) {
    kernel.macros.emplace("TEAM_BITS", exponent_of(team));
  }
  if (is_cuda) {
    kernel.macros.emplace("RESIDENT_GROUPS", residents);
  } else {
    const bool repays = !device.is_cpu && lines.repay_a_build();
    kernel.macros.emplace("SHARED_BYTES", built_shared_bytes(shared_bytes(), capacity, repays));
  }
  const layout::Teams teams{
      .size_bits = exponent_of(team), .window = windows.slots, .windows = divisor(windows.count)};
  Launch launch = line_launch(kernel, packed, job.reduction, packed.across, device,
                              {struct_bytes(teams, lines.wide_index)});
  launch.kernel.defines["GROUP_SIZE"] = concat(group_size);
  launch.group_size = static_cast<int>(group_size);
  launch.groups = ceil_div(lines.count() * windows.count, group_size / team);
  launch.shared_bytes = is_cuda ? shared_bytes() : 0;

  const bool is_contiguous = lines.steps[AT_SRC] <= 1 && lines.steps[AT_Y] <= 1;
  const double busy = std::clamp(static_cast<double>(launch.groups) / (2.0 * device.compute_units),
                                 0.5 / device.compute_units, 1.0);
  const double bytes =
      lines.entry_bytes() * (0.5 + 0.5 * static_cast<double>(windows.count)) +
      // Narrow slots that move one at a time are bound by instructions.
      job.slot_traffic * static_cast<double>(job.updates && packed.lanes == 1
                                                 ? ceil_div(4, size_of(lines.dtype))
                                                 : 1);
  // A lone work-group loads and stores by turns, and no other fills the gaps.
  const double streaming = !device.is_cpu && 2 * shared_bytes() > capacity ? 0.5 : 0.9;
  const double share = busy * (is_contiguous ? streaming : 0.12);
  return {{.name = "row",
           .knobs = {{"group_size", group_size}},
           .estimated_seconds = estimate_seconds(device, 0, 1, bytes, share),
           .contract = {.deterministic = !job.reduction.rounds(lines.dtype)}},
          {launch}};
}

std::vector<Recipe> row_recipes(const RowJob& job, const Lines& lines, const Planning& planning) {
  const DeviceTraits& device = planning.device;
  const int64_t capacity =
      std::min<int64_t>(device.shared_bytes, 227 << 10) - reserved_shared_bytes;
  const int64_t most_slots = capacity / (job.value_bytes + job.mark_bytes) - 2 * row_lanes;
  if (most_slots <= 0) return {};
  const int64_t extent = std::max<int64_t>(lines.extent, 1);
  RowWindows windows{.count = ceil_div(extent, most_slots)};
  if (windows.count > job.most_windows) return {};
  windows.slots = round_up(ceil_div(extent, windows.count), row_lanes);

  const int64_t bytes = job.shared_bytes(windows.slots);
  const int64_t guess = bytes > 108 << 10 ? 1024 : bytes >= 16 << 10 ? 512 : 256;
  const int64_t largest = power_below(device.max_group_size);
  Dims sizes = {std::min(guess, largest)};
  for (const int64_t size : {256, 512, 1024}) {
    if (size != guess && size <= largest && bytes >= 16 << 10) sizes.push_back(size);
  }
  // A CPU runs a group's items one after another anyway.
  if (device.is_cpu && lines.repay_a_build() && lines.count() * windows.count <= most_groups) {
    sizes = {1};
  }
  std::vector<Recipe> recipes;
  const auto knobs_of = [](int64_t size) { return Knobs{{"group_size", size}}; };
  for_asked_settings(planning.query, sizes, knobs_of, [&](int64_t size) {
    recipes.push_back(row_recipe(job, lines, windows, size, capacity, device));
  });
  for (Recipe& recipe : recipes) {
    double& seconds = recipe.algorithm.estimated_seconds;
    seconds = std::max(seconds, recipes.front().algorithm.estimated_seconds);  // The guess leads.
  }
  return recipes;
}

}  // namespace

std::vector<Recipe> row_gather(const Lines& lines, const Planning& planning) {
  return row_recipes({.entry = "gather_row",
                      .file = kernel_text::scatter_gather_row_cl,
                      .value_bytes = size_of(lines.dtype),
                      .mark_bytes = 0,
                      .most_windows = 1,
                      .slot_traffic = lines.slot_bytes() / 2},
                     lines, planning);
}

std::vector<Recipe> row_scatter(const Lines& lines, const Reduction& reduction,
                                const Planning& planning) {
  const int64_t mark_bytes = index_size(lines.wide_index);
  return row_recipes({.entry = "scatter_row",
                      .file = kernel_text::scatter_row_cl,
                      .updates = true,
                      .reduction = reduction,
                      .value_bytes = reduction.word_bytes(lines.dtype),
                      .mark_bytes = reduction.marks == NO_MARKS ? 0 : mark_bytes,
                      .most_windows = 4,
                      .slot_traffic = lines.slot_bytes()},
                     lines, planning);
}

}  // namespace assay::backend::scatter
