#include "backends/common/expr/walk.hpp"

#include <algorithm>
#include <numeric>

#include "backends/common/expr/patches.hpp"

namespace assay::backend::fused {
namespace {

double view_bytes(const View& view) {
  const Tensor& tensor = view.tensor;
  return static_cast<double>(std::min(tensor.element_count(), tensor.span())) *
         static_cast<double>(view.element_bytes);
}

/// The views of memory, largest first. Scattered stores cost more than loads, so they win a tie.
std::vector<size_t> views_by_weight(const Program& program) {
  std::vector<size_t> order(program.views.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t view) { return program.views[view].use == View::Use::count; });
  std::ranges::stable_sort(order, std::greater(), [&](size_t view) {
    return std::pair(view_bytes(program.views[view]), program.views[view].use);
  });
  return order;
}

/// Less for an axis that belongs further in. One that a view is broadcast along goes outside.
Dims depth_of(const Axis& axis, const std::vector<size_t>& weighty) {
  Dims key;
  for (const size_t view : weighty) {
    key.push_back(axis.strides[view] == 0 ? INT64_MAX : axis.strides[view]);
  }
  return key;
}

Axes ordered_axes(const Program& program, const std::vector<int>& chosen) {
  Views views;
  for (const View& view : program.views) views.push_back(&view.tensor);
  const std::vector<size_t> weighty = views_by_weight(program);
  Axes axes = plain_axes(program.shape, views, chosen);
  std::ranges::stable_sort(axes, {}, [&](const Axis& axis) { return depth_of(axis, weighty); });
  return merged(axes, views.size());
}

Walk axes_of(const Program& program) {
  return {.kept = ordered_axes(program, program.kept_axes),
          .swept = ordered_axes(program, program.swept_axes)};
}

bool is_packed(const Program& program, const Walk& walk, size_t number) {
  const View& view = program.views[number];
  Axes axes = walk.across ? walk.kept : walk.swept;
  for (const Axis& axis : walk.across ? walk.swept : walk.kept) axes.push_back(axis);
  axes.push_back({1, Dims(program.views.size(), view.pitch)});
  return walk.lanes > 1 &&
         takes_vectors(axes, number, view.tensor.alignment, view.element_bytes, walk.lanes);
}

}  // namespace

void choose_lanes(Walk& walk, const Program& program, const DeviceTraits& device) {
  std::vector<size_t> contiguous = views_by_weight(program);
  std::erase_if(contiguous, [&](size_t view) { return walk.lane_axis().strides[view] != 1; });
  if (contiguous.empty()) return;
  int64_t widest = 1;
  for (const size_t view : contiguous) {
    widest = std::max(widest, program.views[view].element_bytes);
  }
  // More lanes than this would fill the registers with widened values and totals.
  walk.lanes = std::min<int64_t>(preferred_lanes(device, widest), program.reduces ? 8 : 16);
  // Across rows, each lane has totals of its own to combine.
  if (walk.across && !device.is_cpu) walk.lanes = std::min<int64_t>(walk.lanes, 4);
  const auto packs = [&](size_t view) { return is_packed(program, walk, view); };
  while (walk.lanes > 1 && !std::ranges::all_of(contiguous, packs)) walk.lanes /= 2;
  walk.vector_bytes = walk.lanes * widest;
}

void find_variation(Walk& walk, const Program& program) {
  for (const Step& step : program.steps) {
    Variation own;
    for (const int operand : step.operands) {
      own.by_row |= walk.steps[operand].by_row;
      own.along_row |= walk.steps[operand].along_row;
      own.by_lane |= walk.steps[operand].by_lane;
    }
    if (step.view >= 0) {
      const auto moves = [&](const Axis& axis) { return axis.strides[step.view] != 0; };
      const bool gathers = step.kind == Step::Kind::take && own.by_lane;
      own.packed = !gathers && is_packed(program, walk, step.view);
      own.by_row |= std::ranges::any_of(walk.kept, moves);
      own.along_row |= std::ranges::any_of(walk.swept, moves);
      own.by_lane |= walk.lanes > 1 && moves(walk.lane_axis());
    }
    if (step.kind == Step::Kind::reduce) {
      own.along_row = false;
      own.by_lane &= walk.across;
    }
    walk.steps.push_back(own);
  }
}

Walk scalar_walk(const Program& program) {
  Walk walk = axes_of(program);
  find_variation(walk, program);
  return walk;
}

Walk vector_walk(const Program& program, const DeviceTraits& device) {
  const std::vector<size_t> weighty = views_by_weight(program);
  Walk walk = axes_of(program);
  walk.across = depth_of(walk.kept.front(), weighty) < depth_of(walk.swept.front(), weighty);
  if (!program.reduces) {
    const size_t written = *std::ranges::find(weighty, View::Use::write,
                                              [&](size_t view) { return program.views[view].use; });
    Axes axes = walk.swept;
    std::ranges::stable_sort(axes, {}, [&](const Axis& axis) { return depth_of(axis, {written}); });
    if (std::optional<Walk> turning = turning_walk(program, axes, device)) {
      find_variation(*turning, program);
      return *turning;
    }
  }
  choose_lanes(walk, program, device);
  find_variation(walk, program);
  return walk;
}

double scattered_bytes(const Program& program, const Walk& walk) {
  double bytes = 0;
  for (const size_t view : views_by_weight(program)) {
    if (!walk.turns(view) && is_scattered(walk.across ? walk.kept : walk.swept, view)) {
      bytes += view_bytes(program.views[view]);
    }
  }
  return bytes;
}

double bytes_moved(const Program& program, View::Use use) {
  double bytes = 0;
  for (const View& view : program.views) bytes += view.use == use ? view_bytes(view) : 0;
  return bytes;
}

}  // namespace assay::backend::fused
