// From an element's logical row-major index to its coordinates, its sources and its address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "assay/tensor.hpp"
#include "reference/arrays/array.hpp"
#include "reference/numbers/divisor.hpp"

namespace assay::reference {

/// The coordinate on one axis. The default is always 0.
class AxisIndex {
 public:
  AxisIndex() = default;
  AxisIndex(int64_t inner, int64_t extent)
      : inner_(inner), extent_(extent), by_inner_(inner), by_extent_(extent) {}

  int64_t operator()(int64_t index) const {
    return extent_ == 1 ? 0 : index / by_inner_ % by_extent_;
  }
  /// Taken as one with the axis outside it.
  AxisIndex merged_with(int64_t outer_extent) const { return {inner_, extent_ * outer_extent}; }

  /// Elements per step along the axis.
  int64_t inner() const { return inner_; }
  int64_t extent() const { return extent_; }

 private:
  int64_t inner_ = 1;
  int64_t extent_ = 1;
  Divisor by_inner_, by_extent_;
};
AxisIndex axis_index(const Dims& shape, int axis);
/// Along the axis that scales and zero points run.
AxisIndex quantization_index(const Tensor& tensor);

Dims coordinates_of(const Dims& shape, int64_t index);
/// In elements, from the address that the tensor is bound to.
int64_t address_of(const Tensor& tensor, int64_t index);

/// The element of `from` that broadcasting puts at an index of `to`.
class BroadcastIndex {
 public:
  BroadcastIndex() = default;
  BroadcastIndex(const Dims& from, const Dims& to);

  int64_t operator()(int64_t index) const {
    if (identity_) return index;
    int64_t source = 0;
    for (const Run& run : runs_) source += run.coordinate(index) * run.stride;
    return source;
  }
  /// Array::read of `from`, at `count` indices of `to`.
  void read(const Array& from, int64_t first, int64_t count, double* values) const;

 private:
  /// Neighbouring axes that are not broadcast, taken as one.
  struct Run {
    AxisIndex coordinate;
    int64_t stride;
  };
  std::vector<Run> runs_;
  bool identity_ = false;
};

// Between logical order and memory. `memory` is the address that the tensor is bound to.
void gather(const Tensor& tensor, const std::byte* memory, Array& array);
/// Of elements that share an address, the last stays.
void scatter(const Tensor& tensor, const Array& array, std::byte* memory);
/// Copies the tensor's elements between two memories, and leaves the gaps between them.
void copy_elements(const Tensor& tensor, const std::byte* from, std::byte* to);
/// Sets every element to a bit pattern.
void fill_elements(const Tensor& tensor, uint64_t bits, std::byte* memory);
/// Whether the memory holds the elements just as an Array does.
bool is_in_logical_order(const Tensor& tensor);

}  // namespace assay::reference
