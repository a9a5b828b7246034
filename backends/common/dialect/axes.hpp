// Several tensor views that are walked together, as the fewest axes with plain strides.
#pragma once

#include <vector>

#include "backends/common/recipe.hpp"

namespace assay::backend {

struct Axis {
  int64_t extent = 1;
  Dims strides;  ///< Of each view, in elements; 0 where it broadcasts.
};
/// Innermost first.
using Axes = std::vector<Axis>;
/// Each broadcasts to a common shape, as in NumPy. Types do not count.
using Views = std::vector<const Tensor*>;

/// The `chosen` axes of `shape`, given outermost first, or else all. Axes of one element are left
/// out, and one with channel blocks is cut in pieces; a flat index keeps its row-major meaning.
Axes plain_axes(const Dims& shape, const Views& views, const std::vector<int>& chosen);
Axes plain_axes(const Dims& shape, const Views& views);

/// In the order in which one view lies in memory.
Axes sorted_by_stride(Axes axes, size_t view);

/// Neighbours that are contiguous in every view become one. At least one axis is left.
Axes merged(const Axes& axes, size_t view_count);

int64_t element_count(const Axes& axes);

/// Whether a work-group's items, which walk these axes, each touch a sector of their own.
bool is_scattered(const Axes& axes, size_t view);

/// Elements per vector, for the widest element that moves: 16 bytes, or a CPU's SIMD register.
int64_t preferred_lanes(const DeviceTraits& device, int64_t element_bytes);

/// Whether a view is contiguous along the first axis, with every row aligned for a vector of
/// vectors.cl. The length of a row is not looked at. `alignment` is in bytes.
bool takes_vectors(const Axes& axes, size_t view, int64_t alignment, int64_t element_bytes,
                   int64_t lanes);

/// The same axes, with the first one counting vectors; the last of a row may be partial.
Axes in_vectors(Axes axes, int64_t lanes);

/// The struct of axes.cl, padded to `rank` axes.
Bytes axes_bytes(Axes axes, size_t rank, bool wide_index);

}  // namespace assay::backend
