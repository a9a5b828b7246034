#include "backends/common/dialect/axes.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {
namespace {

/// The stride of `step` indices along an axis that is counted from the last, and its channel block.
std::pair<int64_t, int64_t> step_of(const Tensor& view, int from_last, int64_t step) {
  const int axis = view.rank() - 1 - from_last;
  if (axis < 0 || view.shape[axis] == 1) return {0, 1};
  const int64_t block = axis == 1 ? view.channel_block : 1;
  return {step < block ? step : step / block * view.strides[axis], block};
}

}  // namespace

Axes plain_axes(const Dims& shape, const Views& views, const std::vector<int>& chosen) {
  Axes axes;
  for (auto index = chosen.rbegin(); index != chosen.rend(); ++index) {
    if (shape[*index] == 0) {
      axes.push_back({0, Dims(views.size(), 0)});
      continue;
    }
    const int from_last = static_cast<int>(shape.size()) - 1 - *index;
    std::set<int64_t> cuts = {1, shape[*index]};
    for (const Tensor* view : views) cuts.insert(step_of(*view, from_last, 1).second);
    for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut) {
      Axis& axis = axes.emplace_back(Axis{*std::next(cut) / *cut, {}});
      for (const Tensor* view : views) {
        axis.strides.push_back(step_of(*view, from_last, *cut).first);
      }
    }
  }
  return axes;
}

Axes plain_axes(const Dims& shape, const Views& views) {
  std::vector<int> all(shape.size());
  std::iota(all.begin(), all.end(), 0);
  return plain_axes(shape, views, all);
}

Axes sorted_by_stride(Axes axes, size_t view) {
  std::stable_sort(axes.begin(), axes.end(), [view](const Axis& a, const Axis& b) {
    return a.strides[view] < b.strides[view];
  });
  return axes;
}

Axes merged(const Axes& axes, size_t view_count) {
  Axes fewest;
  for (const Axis& axis : axes) {
    const auto continues = [&](int64_t outer, int64_t inner) {
      return outer == inner * fewest.back().extent;
    };
    if (!fewest.empty() && std::equal(axis.strides.begin(), axis.strides.end(),
                                      fewest.back().strides.begin(), continues)) {
      fewest.back().extent *= axis.extent;
    } else {
      fewest.push_back(axis);
    }
  }
  if (fewest.empty()) fewest.push_back({1, Dims(view_count, 0)});
  return fewest;
}

int64_t element_count(const Axes& axes) {
  int64_t count = 1;
  for (const Axis& axis : axes) count *= axis.extent;
  return count;
}

bool is_scattered(const Axes& axes, size_t view) {
  const bool is_tiled =
      axes.size() > 1 && axes[0].extent <= 32 && axes[1].extent >= 8 && axes[1].strides[view] == 1;
  return axes[0].strides[view] >= 8 && !is_tiled;
}

int64_t preferred_lanes(const DeviceTraits& device, int64_t element_bytes) {
  return std::min<int64_t>(std::max(16, 4 * device.vector_width) / element_bytes, 16);
}

bool takes_vectors(const Axes& axes, size_t view, int64_t alignment, int64_t element_bytes,
                   int64_t lanes) {
  const int64_t needed = std::min<int64_t>(lanes * element_bytes, 16);
  return axes.front().strides[view] == 1 && alignment >= needed &&
         std::all_of(axes.begin() + 1, axes.end(), [&](const Axis& axis) {
           return axis.strides[view] * element_bytes % needed == 0;
         });
}

Axes in_vectors(Axes axes, int64_t lanes) {
  axes.front().extent = ceil_div(axes.front().extent, lanes);
  for (int64_t& stride : axes.front().strides) stride *= lanes;
  return axes;
}

Bytes axes_bytes(Axes axes, size_t rank, bool wide_index) {
  const size_t view_count = axes.front().strides.size();
  axes.resize(rank, {1, Dims(view_count, 0)});
  Dims words;
  for (const Axis& axis : axes) {
    std::ranges::copy(words_of(divisor(axis.extent)), std::back_inserter(words));
  }
  for (size_t view = 0; view < view_count; ++view) {
    for (const Axis& axis : axes) words.push_back(axis.strides[view]);
  }
  return index_bytes(words, wide_index);
}

}  // namespace assay::backend
