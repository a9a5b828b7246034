// Some or all elements of a program's named tensor, in any arrangement that strides can express.
#pragma once

#include "assay/tensor.hpp"

namespace assay::host {

/// A view moves no data. One that would need a copy is refused with an assay::Error.
struct View {
  Tensor tensor;       ///< Its name is that of the tensor whose memory this lies in.
  int64_t offset = 0;  ///< In elements, from the aligned start of that memory.

  /// The same elements in row-major order. One extent may be -1, for what is left.
  View reshape(Dims shape) const;
  /// Every `step`th index from `begin` up to `end`. Negative numbers count from the end.
  View slice(int64_t axis, int64_t begin, int64_t end, int64_t step = 1) const;
  /// Axis i of the result is axis `order[i]` of this view.
  View transpose(const Dims& order) const;

  uint64_t begin_byte() const { return bytes_for(tensor.dtype, offset); }
  uint64_t end_byte() const { return begin_byte() + tensor.span_bytes(); }
};

}  // namespace assay::host
