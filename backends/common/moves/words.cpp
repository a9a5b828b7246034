#include "backends/common/moves/words.hpp"

#include <algorithm>
#include <numeric>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

WordAxes in_words(Axes axes, const Views& tensors, const Dims& other_strides) {
  const int64_t element_bytes = size_of(tensors.front()->dtype);
  const size_t view_count = axes.front().strides.size();
  int64_t lanes = std::gcd(16 / element_bytes, axes.front().extent);
  for (size_t view = 0; view < view_count; ++view) {
    const bool holds_words = view < tensors.size();
    if (axes.front().strides[view] != (holds_words ? 1 : 0)) lanes = 1;
    if (!holds_words) continue;
    lanes = std::gcd(lanes, tensors[view]->alignment / element_bytes);
    for (size_t axis = 1; axis < axes.size(); ++axis) {
      lanes = std::gcd(lanes, axes[axis].strides[view]);
    }
  }
  for (const int64_t stride : other_strides) lanes = std::gcd(lanes, stride);

  axes.front().extent /= lanes;
  for (size_t axis = 1; axis < axes.size(); ++axis) {
    for (size_t view = 0; view < tensors.size(); ++view) axes[axis].strides[view] /= lanes;
  }
  if (axes.size() > 1 && axes.front().extent == 1) axes.erase(axes.begin());
  return {std::move(axes), lanes, lanes * element_bytes};
}

void define_bit_words(KernelSource& kernel, int64_t bytes) {
  const int64_t part = std::min<int64_t>(bytes, 4);
  kernel.define({{"ELEMENT", bits_type(part)}, {"LANES", bytes / part}});
}

}  // namespace assay::backend
