#include "backends/common/expr/patches.hpp"

#include <algorithm>
#include <numeric>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend::fused {
namespace {

constexpr int64_t least_plane = 512;

int64_t most_staged_bytes(const DeviceTraits& device) {
  return std::min<int64_t>(32 << 10, device.shared_bytes / 2);
}

int64_t patch_group(const DeviceTraits& device) { return power_below(usual_group_size(device)); }

/// Short vectors take more steps, so that a work-item has four elements or more.
int64_t least_steps(const Walk& walk) { return ceil_div(4, walk.lanes); }

}  // namespace

std::optional<Walk> turning_walk(const Program& program, Axes axes, const DeviceTraits& device) {
  std::vector<size_t> strided;
  for (size_t view = 0; view < program.views.size(); ++view) {
    if (program.views[view].use != View::Use::count && axes.front().strides[view] > 1)
      strided.push_back(view);
  }
  // The axis along which the most of those are contiguous.
  const auto contiguous = [&](const Axis& axis) {
    return std::ranges::count_if(strided, [&](size_t view) { return axis.strides[view] == 1; });
  };
  const auto second = std::ranges::max_element(axes, {}, contiguous);
  if (contiguous(*second) == 0) return std::nullopt;
  std::rotate(axes.begin() + 1, second, second + 1);

  Walk walk{.kept = {{1, Dims(program.views.size(), 0)}}, .swept = std::move(axes)};
  choose_lanes(walk, program, device);
  if (walk.swept[0].extent * walk.swept[1].extent >= least_plane) {
    walk.has_patches = true;
    walk.lanes = std::gcd(walk.lanes, walk.swept[0].extent);
    const int64_t area = patch_group(device) * least_steps(walk) * walk.lanes;
    for (const Step& step : program.steps) {
      if (step.kind != Step::Kind::load || std::ranges::count(strided, step.view) == 0) continue;
      const size_t view = step.view;
      const int64_t bytes = walk.turned_bytes + program.views[view].element_bytes;
      if (walk.swept[1].strides[view] != 1 || bytes * area > most_staged_bytes(device)) {
        continue;
      }
      walk.turned.push_back(view);
      walk.turned_bytes = bytes;
    }
  }
  return walk;
}

Patches::Patches(const Walk& walk, int64_t vectors) : walk_(walk), width_(walk.lanes) {
  // As square as the extents allow. Reads gain more than writes by a longer line.
  const int64_t wide = walk.swept[0].extent, high = walk.swept[1].extent;
  for (int64_t made = 1; made < vectors; made *= 2) {
    const bool widens = width_ < wide && (height_ >= high || width_ < height_);
    (widens ? width_ : height_) *= 2;
  }
}

Axes Patches::axes() const {
  Axes axes = walk_.swept;
  for (const auto& [axis, side] : {std::pair(&axes[0], width_), {&axes[1], height_}}) {
    *axis = in_vectors({*axis}, std::min(side, axis->extent)).front();
  }
  return axes;
}

int64_t Patches::run(const Program& program, size_t view, int64_t share) const {
  const int64_t bytes = program.views[view].element_bytes;
  Axes axes = walk_.swept;
  std::swap(axes[0], axes[1]);
  int64_t run = std::gcd(power_below(std::min({16 / bytes, share, height_})), axes[0].extent);
  while (run > 1 && !takes_vectors(axes, view, program.views[view].tensor.alignment, bytes, run)) {
    run /= 2;
  }
  return run;
}

Dims patch_steps(const Walk& walk, const DeviceTraits& device) {
  const int64_t plane = walk.swept[0].extent * walk.swept[1].extent;
  const int64_t step_area = patch_group(device) * walk.lanes;
  const int64_t room = most_staged_bytes(device);
  Dims steps;
  for (int64_t each = 4 * least_steps(walk); each > 0; each /= 2) {
    if (each * step_area * walk.turned_bytes <= room) steps.push_back(each);
  }
  // Small patches spread a small problem evenly.
  const int64_t largest = std::min(plane, element_count(walk.swept) / (16 * device.compute_units));
  const auto best = std::ranges::find_if(steps, [&](int64_t each) {
    return each <= least_steps(walk) || each * step_area <= largest;
  });
  std::rotate(steps.begin(), best, best + 1);
  return steps;
}

}  // namespace assay::backend::fused
