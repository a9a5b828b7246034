// Choosing a sweep's vectors, runs and parts.
#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/reductions/sweep.hpp"

namespace assay::backend {
namespace {

/// Loads that one compute unit of a GPU needs under way to keep the memory busy.
constexpr int64_t bytes_in_flight = 48 << 10;
constexpr int64_t cache_line = 128;
/// Enough for an item to repay finding its seat and combining its result.
constexpr int64_t slots_per_item = 16;
/// Registers that an item fills with a line's elements: usually, and where one group of 512 items
/// has a compute unit to itself.
constexpr int64_t usual_held_bytes = 128;
constexpr int64_t most_held_bytes = 400;

int64_t largest_group_size(const DeviceTraits& device) {
  return device.is_cpu ? usual_group_size(device) : std::min(device.max_group_size, 1024);
}

/// Whether `holds(stride, stride of the first view)` in each whole view, from axis `first` on.
template <class Holds>
bool all_strides(const LinedViews& views, const Axes& axes, size_t first, const Holds& holds) {
  for (size_t axis = first; axis < axes.size(); ++axis) {
    for (size_t view = 0; view < views.whole_views; ++view) {
      if (!holds(axes[axis].strides[view], axes[axis].strides[0])) return false;
    }
  }
  return true;
}

/// Whether lines start or end between aligned vectors.
bool has_edges(const Sweep& sweep) {
  const auto aligned = [&](int64_t stride, int64_t) { return stride % sweep.lanes == 0; };
  return sweep.access == Access::rows && (sweep.views.along.front().extent % sweep.lanes != 0 ||
                                          !all_strides(sweep.views, sweep.views.kept, 0, aligned));
}

/// With its lanes and stride, if the access applies to vectors of so many elements.
std::optional<Sweep> sweep_in_vectors(const LinedViews& views, Access access, int64_t lanes,
                                      const DeviceTraits& device) {
  Sweep sweep{.views = views, .access = access, .group_size = usual_group_size(device)};
  const Axis& kept = views.kept.front();
  const auto widen = [&](int64_t runs, int64_t most) {
    sweep.stride = std::min({power_above(runs), most, sweep.group_size});
  };
  if (access == Access::strided) {
    if (kept.strides[0] < views.along.front().strides[0]) widen(kept.extent, 32);
    return sweep;
  }

  const bool rows = access == Access::rows;
  sweep.lanes = lanes;
  const Axes& inner = rows ? views.along : views.kept;
  const auto aligned = [&](int64_t stride, int64_t) { return stride % sweep.lanes == 0; };
  if (views.alignment < std::min<int64_t>(lanes * views.element_bytes, 16) ||
      inner.front().extent < sweep.lanes ||
      !all_strides(views, {inner.front()}, 0,
                   [](int64_t stride, int64_t) { return stride == 1; }) ||
      !all_strides(views, inner, 1, aligned)) {
    return std::nullopt;
  }
  if (!rows) {
    if (kept.extent % sweep.lanes != 0 || !all_strides(views, views.along, 0, aligned)) {
      return std::nullopt;
    }
    widen(kept.extent / sweep.lanes, cache_line / (sweep.lanes * views.element_bytes));
  } else if (has_edges(sweep)) {
    // Every view must have its edges in the same places, and each edge takes an item.
    const auto in_step = [&](int64_t own, int64_t first) {
      return (own - first) % sweep.lanes == 0;
    };
    if (views.along.size() > 1 || !all_strides(views, views.kept, 0, in_step) ||
        sweep.slots() < 2 * sweep.lanes || sweep.group_size < 2 * sweep.lanes) {
      return std::nullopt;
    }
  }
  return sweep;
}

std::optional<Sweep> start_sweep(const LinedViews& views, Access access,
                                 const DeviceTraits& device) {
  // A CPU's items run one after another, so each should use all of a cache line that it brings in.
  if (device.is_cpu && views.repays_a_build()) {
    if (auto sweep = sweep_in_vectors(views, access, 16, device)) return sweep;
  }
  // Each lane of a column keeps a state of its own, so there are at most 8.
  const int64_t most_lanes = access == Access::rows ? 16 : 8;
  return sweep_in_vectors(views, access, std::min(16 / views.element_bytes, most_lanes), device);
}

/// Along a row, neighbouring items read at least half a cache line together.
int64_t shortest_run(const Sweep& sweep, const DeviceTraits& device) {
  if (has_edges(sweep)) return 2 * sweep.lanes;
  if (sweep.stride > 1 || device.is_cpu) return 1;
  const int64_t coalesced = cache_line / 2 / (sweep.lanes * sweep.views.element_bytes);
  return std::clamp<int64_t>(power_above(sweep.slots()) / 2, 1, std::min<int64_t>(coalesced, 16));
}

/// Lengthens the run while the device has too few items and each has slots to give away.
void occupy(Sweep& sweep, int64_t longest, const DeviceTraits& device) {
  const int64_t items = device.compute_units * (device.is_cpu ? sweep.group_size : 1024);
  while (sweep.run < longest && sweep.runs() * sweep.run < items && sweep.slots() > 4 * sweep.run) {
    sweep.run *= 2;
  }
}

/// Adds the sweep, with a group that its runs fit, unless the list has its knobs already.
void offer(std::vector<Sweep>& sweeps, Sweep sweep) {
  sweep.group_size = std::max(sweep.group_size, sweep.run * sweep.stride);
  const auto same = [&](const Sweep& other) { return other.knobs() == sweep.knobs(); };
  if (std::ranges::none_of(sweeps, same)) sweeps.push_back(std::move(sweep));
}

int64_t streaming_batch(const Sweep& sweep, const Streaming& streaming,
                        const DeviceTraits& device) {
  if (device.is_cpu) return 2;
  if (sweep.access == Access::strided) return 8;
  if (sweep.slots() <= 4 * sweep.run) return 2;
  // A large group has few registers for each item, and a running maximum keeps a batch widened.
  const bool is_cramped = sweep.run * sweep.stride > usual_group_size(device) ||
                          (streaming.rereads && sweep.lanes >= 8);
  return (is_cramped ? 4 : 8) / streaming.inputs;
}

/// A second launch costs as much as several batches, so each part keeps at least that many.
int64_t most_parts(const Sweep& sweep, const Streaming& streaming, const DeviceTraits& device) {
  if (!streaming.splits || sweep.slots() <= 2 * slots_per_item * sweep.run) return 1;
  const auto bytes =
      static_cast<uint64_t>(std::max<int64_t>(streaming.part_bytes * sweep.lines(), 1));
  const auto by_work = static_cast<uint64_t>(sweep.slots() / (slots_per_item * sweep.run));
  return static_cast<int64_t>(std::clamp<uint64_t>(device.workspace_limit / bytes, 1, by_work));
}

/// 1 if the device is busy enough already, or else so many as to fill it well.
int64_t filling_parts(const Sweep& sweep, const Streaming& streaming, const DeviceTraits& device) {
  const int64_t items = std::max<int64_t>(sweep.runs() * sweep.run, 1);
  if (device.is_cpu) return ceil_div(device.compute_units, ceil_div(items, sweep.group_size));
  // OpenCL has no way to ask for the registers that a whole batch needs; see STREAMING_KERNEL.
  const int64_t loads =
      std::min<int64_t>(sweep.batch * streaming.inputs, device.runtime == Runtime::cuda ? 8 : 3);
  const int64_t loading = items * loads * sweep.lanes * sweep.views.element_bytes;
  const int64_t needed = device.compute_units * bytes_in_flight;
  return loading >= needed ? 1 : ceil_div(2 * needed, loading);
}

}  // namespace

std::vector<Sweep> streaming_sweeps(const LinedViews& views, Access access,
                                    const Streaming& streaming, const DeviceTraits& device) {
  const std::optional<Sweep> start = start_sweep(views, access, device);
  if (!start) return {};
  std::vector<Sweep> sweeps;
  const auto offer_with = [&](int64_t stride, int64_t run_halves, int64_t split_factor) {
    Sweep sweep = *start;
    sweep.stride = stride;
    const int64_t shortest = shortest_run(sweep, device);
    int64_t longest = sweep.group_size / stride;
    if (streaming.rereads && access == Access::rows) longest = largest_group_size(device);
    // A CPU runs a group's items one after another, and each would pull in the whole line.
    if (device.is_cpu) longest = std::min<int64_t>(longest, 4);
    longest = std::max(longest, shortest);
    sweep.run = std::clamp(power_above(sweep.slots() / slots_per_item), shortest, longest);
    occupy(sweep, longest, device);
    sweep.run = std::clamp(sweep.run * run_halves / 2, shortest, longest);
    sweep.batch = streaming_batch(sweep, streaming, device);
    sweep.parts = std::min(split_factor * filling_parts(sweep, streaming, device),
                           most_parts(sweep, streaming, device));
    if (sweep.parts > 1) sweep.parts = ceil_div(sweep.slots(), sweep.part_slots());
    offer(sweeps, sweep);
  };
  offer_with(start->stride, 2, 1);
  offer_with(start->stride, 2, 4);
  if (access == Access::rows) {
    for (const int64_t run_halves : {1, 4}) offer_with(1, run_halves, 1);
  } else if (access == Access::columns && start->runs() >= 32 && start->group_size >= 32) {
    for (const int64_t split_factor : {1, 2}) offer_with(32, 2, split_factor);
  }
  return sweeps;
}

std::vector<Sweep> holding_sweeps(const LinedViews& views, Access access, const Holding& holding,
                                  const DeviceTraits& device) {
  std::optional<Sweep> sweep = start_sweep(views, access, device);
  if (!sweep) return {};
  const int64_t slot_bytes = sweep->lanes * holding.element_bytes;
  const int64_t usual_batch = std::clamp<int64_t>(usual_held_bytes / slot_bytes, 1, 16);
  // Columns need further registers for each lane.
  const int64_t largest = largest_group_size(device);
  const int64_t longest =
      (access == Access::columns ? std::min<int64_t>(largest, 512) : largest) / sweep->stride;
  sweep->run = power_above(ceil_div(sweep->slots(), usual_batch));
  if (!holding.combines_often) sweep->run = std::max(sweep->run, shortest_run(*sweep, device));
  occupy(*sweep, std::min<int64_t>(longest, usual_group_size(device)), device);

  std::vector<Sweep> sweeps;
  const auto offer_with = [&](int64_t run) {
    sweep->run = run;
    const int64_t batch = std::max<int64_t>(ceil_div(sweep->slots(), run), 1);
    sweep->batch = device.is_cpu ? usual_batch : batch < usual_batch ? round_up(batch, 2) : batch;
    offer(sweeps, *sweep);
  };
  const int64_t run = sweep->run;
  if (run <= longest) offer_with(run);
  if (2 * run <= longest && run < sweep->slots()) offer_with(2 * run);
  if (sweeps.empty() && access == Access::rows && largest == 1024 &&
      ceil_div(sweep->slots(), 512) * slot_bytes <= most_held_bytes) {
    offer_with(512);
  }
  return sweeps;
}

}  // namespace assay::backend
