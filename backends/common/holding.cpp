#include "backends/common/holding.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {
namespace {

constexpr int64_t sector_bytes = 32;
constexpr int64_t small_hold_group = 256;
/// An item that holds no more can do with 64 registers, and otherwise gets 128.
constexpr int64_t light_item_bytes = 128;
constexpr int64_t most_held_steps = 64;

/// Whether strips of columns start within sectors, so that neighbours fetch and write the same
/// ones.
bool is_ragged(const HeldLines& held) {
  return held.side_by_side > 1 && held.side_by_side * held.vector_bytes % sector_bytes != 0;
}

std::optional<Hold> hold_within(const HeldLines& held, int64_t strip, int64_t item_bytes,
                                int64_t largest_group, const DeviceTraits& device) {
  const int64_t most_steps =
      std::min(item_bytes / held.held_bytes, most_held_steps) / held.block * held.block;
  if (most_steps == 0) return std::nullopt;
  Hold hold{.width = std::min({power_below(strip / held.vector_bytes), int64_t{32},
                               power_above(held.side_by_side)})};
  hold.team = std::min(largest_group / hold.width, power_above(ceil_div(held.vectors, most_steps)));
  hold.group_size = std::max(hold.team * hold.width, small_hold_group);
  hold.parts = ceil_div(held.vectors, hold.team * most_steps);
  hold.steps = round_up(ceil_div(held.vectors, hold.team * hold.parts), held.block);
  hold.residents =
      (hold.steps * held.held_bytes <= light_item_bytes ? 1024 : 512) / hold.group_size;

  if ((strip == sector_bytes && is_ragged(held)) ||
      hold.parts > (has_clusters(device) ? largest_cluster : 1) ||
      hold.group_size > device.max_group_size) {
    return std::nullopt;
  }
  return hold;
}

/// The share by which it is slower than a copy. The weights are fitted to times on an H100.
double slowdown(const Hold& hold, const HeldLines& held, const DeviceTraits& device) {
  const auto ratio = [](int64_t a, int64_t b) {
    return static_cast<double>(a) / static_cast<double>(b);
  };
  const int64_t item_bytes = hold.steps * held.held_bytes;
  // Idle steps cost what busy ones do.
  double share = 0.25 * (ratio(hold.steps * hold.team * hold.parts, held.vectors) - 1);
  // The more work-groups share a compute unit, the likelier that one loads while another reduces.
  share +=
      (hold.group_size > small_hold_group ? 0.08 : 0) + (item_bytes > light_item_bytes ? 0.04 : 0);
  // A small problem takes as long as one item does.
  share += 0.15 * std::log1p(ratio(hold.steps * device.compute_units * small_hold_group,
                                   held.lines * held.vectors));
  if (held.side_by_side == 1) return share;

  // Every item combines and finishes totals for each of its columns, however little it holds.
  share +=
      (held.has_long_epilogue ? 20 : 4.5) * ratio(1, item_bytes) + 0.15 * ratio(hold.width, 32);
  const double narrowness = ratio(sector_bytes, hold.width * held.vector_bytes);
  share += 0.1 * narrowness * narrowness;
  const bool stays_cached = held.lines * held.vectors * held.vector_bytes < 20 << 20;
  if (is_ragged(held)) share += (stays_cached ? 0.2 : 0.8) * narrowness;
  // A wide strip leaves a warp few members, and so short runs of a transposed operand.
  return held.block > 1 ? share + 0.29 * ratio(hold.width, 8) : share;
}

}  // namespace

std::vector<Hold> ranked_holds(const HeldLines& held, const DeviceTraits& device) {
  if (held.lines == 0 || held.vectors == 0) return {};
  std::vector<Hold> holds;
  for (const int64_t strip : held.side_by_side > 1 ? Dims{128, 64, sector_bytes} : Dims{0}) {
    for (const int64_t item_bytes : {64, 96, 128, 256, 352}) {
      for (const int64_t group : {small_hold_group, 2 * small_hold_group}) {
        // Reading twice beats the narrowest strips in the largest groups.
        if (strip == sector_bytes && group > small_hold_group) continue;
        const std::optional<Hold> hold = hold_within(held, strip, item_bytes, group, device);
        if (hold && std::ranges::count(holds, *hold) == 0) holds.push_back(*hold);
      }
    }
  }
  // Reading three times does not, even if some of the line spills to the first cache. What is too
  // long for a cluster is better split.
  if (holds.empty() && held.saves_two_readings && held.side_by_side > 1 && device.takes_ptx) {
    if (auto hold = hold_within(held, sector_bytes, 512, 2 * small_hold_group, device))
      holds.push_back(*hold);
  }
  std::ranges::stable_sort(holds, {},
                           [&](const Hold& hold) { return slowdown(hold, held, device); });
  holds.resize(std::min<size_t>(holds.size(), 5));
  return holds;
}

}  // namespace assay::backend
