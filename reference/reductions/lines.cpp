#include "reference/reductions/lines.hpp"

#include "assay/ops/reduction.hpp"

namespace assay::reference {

Lines::Lines(const Dims& shape, const std::vector<int>& axes) {
  int64_t inner = 1;
  for (auto axis = static_cast<int>(shape.size()) - 1; axis >= 0; --axis) {
    const bool is_reduced = std::ranges::find(axes, axis) != axes.end();
    Subspace& subspace = is_reduced ? reduced_ : kept_;
    subspace.count *= shape[axis];
    if (shape[axis] <= 1) continue;
    if (inner == 1 && !is_reduced) abreast_ = 64;
    if (subspace.axes.empty() ||
        subspace.axes.back().inner() * subspace.axes.back().extent() != inner) {
      subspace.axes.emplace_back(inner, 1);
    }
    subspace.axes.back() = subspace.axes.back().merged_with(shape[axis]);
    inner *= shape[axis];
  }
}

Lines::Lines(const Problem& problem, const Tensor& tensor)
    : Lines(tensor.shape, reduced_axes(problem)) {}

}  // namespace assay::reference
