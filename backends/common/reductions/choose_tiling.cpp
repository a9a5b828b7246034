// Choosing a tiling's vectors, teams and parts.
#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/holding.hpp"
#include "backends/common/reductions/line_tiling.hpp"

namespace assay::backend {
namespace {

/// Loads that one compute unit of a GPU needs under way to keep the memory busy.
constexpr int64_t bytes_in_flight = 48 << 10;
constexpr int64_t cache_line = 128;
/// Enough for an item to repay finding its share and combining its result.
constexpr int64_t vectors_per_item = 16;
/// Registers that an item fills with a line's elements: usually, and where one group of 512 items
/// has a compute unit to itself.
constexpr int64_t usual_held_bytes = 128;
constexpr int64_t most_held_bytes = 400;

int64_t largest_group_size(const DeviceTraits& device) {
  return device.is_cpu ? usual_group_size(device) : std::min(device.max_group_size, 1024);
}

/// Whether `holds(stride, stride of the first view)` in each whole view, from axis `first` on.
template <class Holds>
bool all_strides(const Lines& views, const Axes& axes, size_t first, const Holds& holds) {
  for (size_t axis = first; axis < axes.size(); ++axis) {
    for (size_t view = 0; view < views.whole_views; ++view) {
      if (!holds(axes[axis].strides[view], axes[axis].strides[0])) return false;
    }
  }
  return true;
}

/// Whether the view has aligned vectors on the innermost of the `inner` axes.
bool has_vectors(const Axes& inner, const Axes& outer, size_t view, int64_t lanes) {
  const auto aligned = [&](const Axis& axis) { return axis.strides[view] % lanes == 0; };
  return inner.front().strides[view] == 1 && inner.front().extent % lanes == 0 &&
         std::all_of(inner.begin() + 1, inner.end(), aligned) &&
         std::ranges::all_of(outer, aligned);
}

/// The CROSSED of line_tiling.cl, if the lines can be taken as columns.
std::optional<int64_t> crossed_views(const Lines& views, int64_t lanes) {
  int64_t crossed = 0;
  for (size_t view = 0; view < views.whole_views; ++view) {
    if (has_vectors(views.kept, views.along, view, lanes)) continue;
    if (!views.may_cross || views.along.size() > 1 ||
        !has_vectors(views.along, views.kept, view, lanes)) {
      return std::nullopt;
    }
    crossed |= 1 << view;
  }
  if (crossed == (1 << views.whole_views) - 1) return std::nullopt;
  return crossed;
}

/// With its lanes and width, if the access applies to vectors of so many elements.
std::optional<LineTiling> tiling_in_vectors(const Lines& views, Access access, int64_t lanes,
                                            const DeviceTraits& device) {
  LineTiling tiling{.views = views, .access = access, .group_size = usual_group_size(device)};
  const Axis& kept = views.kept.front();
  const auto widen = [&](int64_t teams, int64_t most) {
    tiling.width = std::min({power_above(teams), most, tiling.group_size});
  };
  tiling.fetches_around = access != Access::rows && can_fetch_around(device);
  if (access == Access::strided) {
    if (kept.strides[0] < views.along.front().strides[0]) widen(kept.extent, 32);
    return tiling;
  }

  tiling.lanes = lanes;
  if (views.alignment < std::min<int64_t>(lanes * views.element_bytes, 16)) return std::nullopt;
  if (access == Access::columns) {
    const std::optional<int64_t> crossed = crossed_views(views, lanes);
    if (!crossed || kept.extent < lanes) return std::nullopt;
    tiling.crossed = *crossed;
    // A warp's members must be enough for whole sectors of a crossed view.
    const int64_t strip = cache_line / (lanes * views.element_bytes);
    widen(kept.extent / lanes, tiling.crossed != 0 ? std::min<int64_t>(strip, 8) : strip);
    return tiling;
  }

  const auto aligned = [&](int64_t stride, int64_t) { return stride % lanes == 0; };
  if (views.along.front().extent < lanes ||
      !all_strides(views, {views.along.front()}, 0,
                   [](int64_t stride, int64_t) { return stride == 1; }) ||
      !all_strides(views, views.along, 1, aligned)) {
    return std::nullopt;
  }
  if (tiling.has_edges()) {
    // Every view must have its edges in the same places, and each edge takes an item.
    const auto in_step = [&](int64_t own, int64_t first) {
      return (own - first) % tiling.lanes == 0;
    };
    if (views.along.size() > 1 || !all_strides(views, views.kept, 0, in_step) ||
        tiling.vectors() < 2 * tiling.lanes || tiling.group_size < 2 * tiling.lanes) {
      return std::nullopt;
    }
  }
  return tiling;
}

std::optional<LineTiling> start_tiling(const Lines& views, Access access,
                                       const DeviceTraits& device) {
  // A CPU's items run one after another, so each should use all of a cache line that it brings in.
  if (device.is_cpu && views.repays_a_build()) {
    if (auto tiling = tiling_in_vectors(views, access, 16, device)) return tiling;
  }
  const int64_t most_lanes = access == Access::rows ? 16 : views.most_column_lanes;
  const int64_t widest = std::min(16 / views.element_bytes, most_lanes);
  std::optional<LineTiling> wide = tiling_in_vectors(views, access, widest, device);
  if (wide || device.is_cpu) return wide;
  // Narrower vectors still save a GPU most of its instructions. Such lines are short, so that edges
  // would cost more than a halving does.
  std::optional<LineTiling> best;
  for (int64_t lanes = widest / 2; lanes > 1 && lanes * views.element_bytes >= 4; lanes /= 2) {
    std::optional<LineTiling> narrow = tiling_in_vectors(views, access, lanes, device);
    if (narrow && !narrow->has_edges()) return narrow;
    if (!best) best = std::move(narrow);
  }
  return best;
}

/// Along a row, neighbouring items read at least half a cache line together.
int64_t smallest_team(const LineTiling& tiling, const DeviceTraits& device) {
  if (tiling.has_edges()) return 2 * tiling.lanes;
  if (tiling.width > 1 || device.is_cpu) return 1;
  const int64_t together = tiling.vectors() >= 32 ? cache_line : cache_line / 2;
  const int64_t coalesced = together / (tiling.lanes * tiling.views.element_bytes);
  // Short lines share cache lines with the next, and a large team would mostly combine.
  const bool is_narrow = tiling.lanes * tiling.views.element_bytes < 16;
  return std::clamp<int64_t>(power_above(tiling.vectors()) / (is_narrow ? 4 : 2), 1,
                             std::min<int64_t>(coalesced, 16));
}

/// Enlarges the team while the device has too few items and each has vectors to give away.
void occupy(LineTiling& tiling, int64_t largest_team, const DeviceTraits& device) {
  const int64_t items = device.compute_units * (device.is_cpu ? tiling.group_size : 1024);
  while (tiling.team < largest_team && tiling.teams() * tiling.team < items &&
         tiling.vectors() > 4 * tiling.team) {
    tiling.team *= 2;
  }
  // A GPU that is still mostly idle takes as long as one item's instructions do.
  while (!device.is_cpu && tiling.team < largest_team &&
         8 * tiling.teams() * tiling.team <= items && tiling.vectors() > tiling.team) {
    tiling.team *= 2;
  }
}

/// Adds the tiling, with a group that its teams fit, unless the list has its knobs already.
void offer(std::vector<LineTiling>& tilings, LineTiling tiling) {
  tiling.group_size = std::max(tiling.group_size, tiling.team * tiling.width);
  const auto same = [&](const LineTiling& other) { return other.knobs() == tiling.knobs(); };
  if (std::ranges::none_of(tilings, same)) tilings.push_back(std::move(tiling));
}

std::vector<LineTiling> distinct(const std::vector<LineTiling>& all) {
  std::vector<LineTiling> tilings;
  for (const LineTiling& tiling : all) offer(tilings, tiling);
  return tilings;
}

int64_t streaming_batch(const LineTiling& tiling, const Streaming& streaming,
                        const DeviceTraits& device) {
  if (device.is_cpu) return 2;
  if (tiling.access == Access::strided) return 8;
  if (tiling.vectors() <= 2 * tiling.team) return 2;
  if (tiling.lanes * tiling.views.element_bytes < 16) return 8 / streaming.inputs;
  if (tiling.vectors() <= 4 * tiling.team) return 4 / streaming.inputs;
  // A large group has few registers for each item.
  const bool is_cramped = tiling.team * tiling.width > usual_group_size(device) ||
                          (streaming.widens && tiling.lanes >= 8);
  return (is_cramped ? 4 : 8) / streaming.inputs;
}

/// A second launch costs as much as several batches, so each part keeps at least that many.
int64_t most_parts(const LineTiling& tiling, const Streaming& streaming,
                   const DeviceTraits& device) {
  if (!streaming.splits || tiling.vectors() <= 2 * vectors_per_item * tiling.team) return 1;
  const auto bytes =
      static_cast<uint64_t>(std::max<int64_t>(streaming.part_bytes * tiling.lines(), 1));
  const auto by_work =
      static_cast<uint64_t>(tiling.vectors() / (streaming.part_vectors * tiling.team));
  return static_cast<int64_t>(std::clamp<uint64_t>(device.workspace_limit / bytes, 1, by_work));
}

/// 1 if the device is busy enough already, or else so many as to fill it well.
int64_t filling_parts(const LineTiling& tiling, const Streaming& streaming,
                      const DeviceTraits& device) {
  const int64_t items = std::max<int64_t>(tiling.teams() * tiling.team, 1);
  if (device.is_cpu) return ceil_div(device.compute_units, ceil_div(items, tiling.group_size));
  // OpenCL has no way to ask for the registers that a whole batch needs; see STREAMING_KERNEL.
  const int64_t loads =
      std::min<int64_t>(tiling.batch * streaming.inputs, device.runtime == Runtime::cuda ? 8 : 3);
  const int64_t loading = items * loads * tiling.lanes * tiling.views.element_bytes;
  const int64_t needed = device.compute_units * bytes_in_flight;
  const int64_t parts = loading >= needed ? 1 : ceil_div(2 * needed, loading);
  // In OpenCL a compute unit has room for 2,048 items. One part more would be left to run alone.
  const int64_t at_once = device.compute_units * 2048 / items;
  return device.runtime != Runtime::cuda && parts == at_once + 1 && at_once > 1 ? at_once : parts;
}

/// For one work-group, whose items have the usual registers if they can.
std::vector<LineTiling> short_holding_tilings(LineTiling tiling, const Holding& holding,
                                              const DeviceTraits& device) {
  const int64_t vector_bytes = tiling.lanes * holding.element_bytes;
  const int64_t usual_batch = std::clamp<int64_t>(usual_held_bytes / vector_bytes, 1, 16);
  // Columns need further registers for each lane.
  const int64_t largest = largest_group_size(device);
  const int64_t largest_team =
      (tiling.access == Access::columns ? std::min<int64_t>(largest, 512) : largest) / tiling.width;
  tiling.team = power_above(ceil_div(tiling.vectors(), usual_batch));
  if (!holding.combines_often) tiling.team = std::max(tiling.team, smallest_team(tiling, device));
  occupy(tiling, std::min<int64_t>(largest_team, usual_group_size(device)), device);

  std::vector<LineTiling> tilings;
  const auto offer_with = [&](int64_t team) {
    tiling.team = team;
    const int64_t batch = std::max<int64_t>(ceil_div(tiling.vectors(), team), 1);
    const bool shares_a_build = batch < usual_batch && !tiling.views.repays_a_build();
    tiling.batch = device.is_cpu
                       ? usual_batch
                       : round_up(batch, std::max<int64_t>(shares_a_build ? 2 : 1, tiling.block()));
    offer(tilings, tiling);
  };
  const int64_t team = tiling.team;
  if (team <= largest_team) offer_with(team);
  if (2 * team <= largest_team && team < tiling.vectors()) offer_with(2 * team);
  if (tilings.empty() && tiling.access == Access::rows && largest == 1024 &&
      ceil_div(tiling.vectors(), 512) * vector_bytes <= most_held_bytes) {
    offer_with(512);
  }
  return tilings;
}

std::vector<LineTiling> long_holding_tilings(LineTiling tiling, const Holding& holding,
                                             const DeviceTraits& device) {
  const HeldLines held{
      .lines = tiling.teams(),
      .vectors = tiling.vectors(),
      .vector_bytes = tiling.lanes * tiling.views.element_bytes,
      .held_bytes = std::max<int64_t>(tiling.lanes * holding.long_element_bytes, 4),
      .side_by_side = tiling.width > 1 ? tiling.views.kept.front().extent / tiling.lanes : 1,
      .block = tiling.block(),
      .has_long_epilogue = holding.has_long_epilogue};
  const int64_t smallest = smallest_team(tiling, device);
  std::vector<LineTiling> tilings;
  for (const Hold& hold : ranked_holds(held, device)) {
    tiling.team = hold.team;
    tiling.width = hold.width;
    tiling.group_size = hold.group_size;
    tiling.batch = hold.steps;
    tiling.parts = hold.parts;
    tiling.in_cluster = hold.parts > 1;
    tiling.residents = hold.residents;
    if (hold.team >= smallest) tilings.push_back(tiling);
  }
  return tilings;
}

}  // namespace

bool LineTiling::has_edges() const {
  const auto aligned = [&](int64_t stride, int64_t) { return stride % lanes == 0; };
  return access == Access::rows &&
         (views.along.front().extent % lanes != 0 || !all_strides(views, views.kept, 0, aligned));
}

void LineTiling::even_out_batches() {
  const int64_t share = std::max<int64_t>(part_vectors() / team, 1);
  batch = ceil_div(share, ceil_div(share, batch));
}

std::vector<LineTiling> streaming_tilings(const Lines& views, Access access,
                                          const Streaming& streaming, const DeviceTraits& device) {
  const std::optional<LineTiling> start = start_tiling(views, access, device);
  if (!start) return {};
  std::vector<LineTiling> tilings;
  const auto offer_with = [&](int64_t width, int64_t team_halves, int64_t split_factor) {
    LineTiling tiling = *start;
    tiling.width = width;
    const int64_t smallest = smallest_team(tiling, device);
    int64_t largest_team = tiling.group_size / width;
    if (streaming.rereads && access == Access::rows) largest_team = largest_group_size(device);
    // A CPU runs a group's items one after another, and each would pull in the whole line.
    if (device.is_cpu) largest_team = std::min<int64_t>(largest_team, 4);
    largest_team = std::max(largest_team, smallest);
    tiling.team =
        std::clamp(power_above(tiling.vectors() / vectors_per_item), smallest, largest_team);
    occupy(tiling, largest_team, device);
    tiling.team = std::clamp(tiling.team * team_halves / 2, smallest, largest_team);
    tiling.batch = round_up(streaming_batch(tiling, streaming, device), tiling.block());
    tiling.parts = std::min(split_factor * filling_parts(tiling, streaming, device),
                            most_parts(tiling, streaming, device));
    if (tiling.parts > 1) tiling.parts = ceil_div(tiling.vectors(), tiling.part_vectors());
    if (!device.is_cpu && views.repays_a_build() && access != Access::columns)
      tiling.even_out_batches();
    offer(tilings, tiling);
  };
  offer_with(start->width, 2, 1);
  offer_with(start->width, 2, 4);
  if (access == Access::rows) {
    for (const int64_t team_halves : {1, 4}) offer_with(1, team_halves, 1);
  } else if (access == Access::columns && start->teams() >= 32 && start->group_size >= 32) {
    for (const int64_t split_factor : {1, 2}) offer_with(32, 2, split_factor);
  }
  return tilings;
}

std::vector<LineTiling> holding_tilings(const Lines& views, Access access, const Holding& holding,
                                        const DeviceTraits& device) {
  std::optional<LineTiling> start = start_tiling(views, access, device);
  if (!start) return {};
  start->is_one_batch = true;
  std::vector<LineTiling> usual = short_holding_tilings(*start, holding, device);
  const bool is_short = !usual.empty() && (usual.front().group_size <= usual_group_size(device) ||
                                           usual.front().batch <= 2);
  if (is_short || device.is_cpu || holding.long_element_bytes == 0) return usual;

  std::vector<LineTiling> tilings = long_holding_tilings(*start, holding, device);
  // Only CUDA can be told how many registers to take.
  tilings.insert(has_clusters(device) ? tilings.end() : tilings.begin(), usual.begin(),
                 usual.end());
  return distinct(tilings);
}

std::vector<LineTiling> mapping_tilings(const Lines& views, Access access,
                                        const DeviceTraits& device) {
  std::vector<LineTiling> tilings = streaming_tilings(views, access, {}, device);
  if (tilings.empty() || device.is_cpu || !views.repays_a_build()) return tilings;
  // One batch for each item, and the strips as wide as they can be.
  LineTiling tiling = *start_tiling(views, access, device);
  const bool is_wide = tiling.lanes * views.element_bytes == 16;
  tiling.is_one_batch = true;
  tiling.batch = tiling.crossed != 0 || (access == Access::rows && is_wide) ? 4 : 8;
  if (access == Access::columns && tiling.crossed == 0) {
    tiling.width = std::min<int64_t>(power_above(views.kept.front().extent / tiling.lanes), 32);
  }
  tiling.team = std::max(std::min(power_above(ceil_div(tiling.vectors(), tiling.batch)),
                                  tiling.group_size / tiling.width),
                         smallest_team(tiling, device));
  tiling.parts = ceil_div(tiling.vectors(), tiling.team * tiling.batch);
  if (tiling.crossed == 0) tiling.even_out_batches();
  tilings.insert(tilings.begin(), tiling);
  return distinct(tilings);
}

}  // namespace assay::backend
