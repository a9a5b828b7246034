// A tensor as lines: the sets of elements that differ only along the axes that an op reduces.
#pragma once

#include <vector>

#include "assay/problem.hpp"
#include "reference/arrays/indexing.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::reference {

/// Lines, and positions within a line, are counted in row-major order.
class Lines {
 public:
  Lines(const Dims& shape, const std::vector<int>& axes);
  /// Of a tensor that has the rank of the problem's input.
  Lines(const Problem& problem, const Tensor& tensor);

  int64_t count() const { return kept_.count; }
  int64_t length() const { return reduced_.count; }
  int64_t index(int64_t line, int64_t position) const {
    return kept_.offset_of(line) + reduced_.offset_of(position);
  }
  int64_t line_of(int64_t index) const { return kept_.ordinal_of(index); }
  int64_t position_of(int64_t index) const { return reduced_.ordinal_of(index); }

  /// Calls `step(state, index, position)` along each line in order, and then `finish(line, state)`.
  template <class State, class Step, class Finish>
  void fold(const Step& step, const Finish& finish) const {
    const int64_t grain = round_up(ceil_div(element_grain, length() + 1), abreast_);
    parallel_for(
        count(), grain, [&](int64_t begin, int64_t end) __attribute__((flatten)) {
          std::vector<std::pair<int64_t, State>> states;
          for (int64_t first = begin; first < end; first += abreast_) {
            states.clear();
            for (int64_t line = first; line < std::min(first + abreast_, end); ++line) {
              states.emplace_back(kept_.offset_of(line), State{});
            }
            for (int64_t position = 0; position < length(); ++position) {
              const int64_t offset = reduced_.offset_of(position);
              for (auto& [start, state] : states) step(state, start + offset, position);
            }
            int64_t line = first;
            for (auto& [start, state] : states) finish(line++, state);
          }
        });
  }

 private:
  /// Some of the tensor's axes, innermost first.
  struct Subspace {
    std::vector<AxisIndex> axes;
    int64_t count = 1;

    int64_t offset_of(int64_t ordinal) const {
      if (axes.size() == 1) return ordinal * axes.front().inner();
      int64_t offset = 0;
      for (const AxisIndex& axis : axes) {
        offset += ordinal % axis.extent() * axis.inner();
        ordinal /= axis.extent();
      }
      return offset;
    }
    int64_t ordinal_of(int64_t index) const {
      if (axes.size() == 1) return axes.front()(index);
      int64_t ordinal = 0;
      for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
        ordinal = ordinal * axis->extent() + (*axis)(index);
      }
      return ordinal;
    }
  };

  Subspace kept_, reduced_;
  int64_t abreast_ = 1;  ///< Lines that lie side by side in memory are walked together.
};

}  // namespace assay::reference
