#include "backends/common/products/contraction.hpp"

#include <algorithm>

namespace assay::backend {

void View::advance(int64_t elements) {
  const int64_t bytes = elements * element_bytes;
  if (bytes == 0) return;
  place.offset += bytes;
  alignment = std::min(alignment, bytes & -bytes);
}

void View::flip(int axis, int64_t extent) {
  advance(std::max<int64_t>(extent - 1, 0) * spatial[axis]);
  spatial[axis] = -spatial[axis];
}

View operand_view(const Problem& problem, std::string_view name) {
  const Tensor& tensor = problem[name];
  return {.place = operand_place(problem, name),
          .dtype = tensor.dtype,
          .element_bytes = size_of(tensor.dtype),
          .alignment = tensor.alignment};
}

View workspace_view(uint64_t offset, DType dtype, size_t group_rank) {
  return {.place = workspace_place(offset),
          .dtype = dtype,
          .element_bytes = size_of(dtype),
          .group = Dims(group_rank, 0)};
}

View transposed(View view) {
  std::swap(view.outer, view.channel);
  return view;
}

bool Window::stays_inside() const {
  return input_dilation == 1 && pad <= 0 &&
         (outputs - 1) * stride + (taps - 1) * dilation - pad < input;
}

Window exchanged(Window window) {
  std::swap(window.outputs, window.taps);
  std::swap(window.stride, window.dilation);
  return window;
}

int64_t Contraction::volume(int64_t Window::*field) const {
  int64_t count = 1;
  for (const Window& axis : window) count *= axis.*field;
  return count;
}

int Contraction::used_window_axes() const {
  for (int axis = 0; axis < window_axes; ++axis) {
    const Window& own = window[axis];
    if (own.outputs != 1 || own.taps != 1 || own.pad != 0 || own.input < 1)
      return window_axes - axis;
  }
  return 0;
}

bool Contraction::stays_inside() const {
  return std::ranges::all_of(window, &Window::stays_inside);
}

double Contraction::flops() const {
  return 2.0 * static_cast<double>(output_count()) * static_cast<double>(depth());
}

double Contraction::bytes() const {
  const int64_t positions =
      std::min(volume(&Window::input), volume(&Window::outputs) * volume(&Window::taps));
  const auto matrices = [&](const View& view) {
    int64_t count = 1;
    for (size_t axis = 0; axis < groups.size(); ++axis)
      if (view.group[axis] != 0) count *= groups[axis];
    return (count + group_count()) / 2;
  };
  const int64_t factors = matrices(a) * batch * channels * positions * a.element_bytes +
                          matrices(b) * bytes_for(b.dtype, columns * depth());
  const int64_t result = y.element_bytes + (side.exists() ? side.element_bytes : 0);
  return static_cast<double>(factors + output_count() * result);
}

}  // namespace assay::backend
