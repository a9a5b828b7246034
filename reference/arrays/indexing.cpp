#include "reference/arrays/indexing.hpp"

#include <algorithm>

namespace assay::reference {

AxisIndex axis_index(const Dims& shape, int axis) {
  return {product(Dims(shape.begin() + axis + 1, shape.end())), shape[axis]};
}

AxisIndex quantization_index(const Tensor& tensor) {
  if (!tensor.quantization || !tensor.quantization->per_axis()) return {};
  return axis_index(tensor.shape, tensor.quantization->axis);
}

Dims coordinates_of(const Dims& shape, int64_t index) {
  Dims coordinates(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis]) {
    coordinates[axis] = index % shape[axis];
  }
  return coordinates;
}

int64_t address_of(const Tensor& tensor, int64_t index) {
  int64_t address = 0;
  for (int axis = tensor.rank() - 1; axis >= 0; --axis) {
    const int64_t coordinate = index % tensor.shape[axis];
    const int64_t block = axis == 1 ? tensor.channel_block : 1;
    address += coordinate / block * tensor.strides[axis] + coordinate % block;
    index /= tensor.shape[axis];
  }
  return address;
}

BroadcastIndex::BroadcastIndex(const Dims& from, const Dims& to)
    : identity_(product(from) == product(to)) {
  int64_t inner = 1;
  int64_t stride = 1;
  for (auto have = from.rbegin(), want = to.rbegin(); have != from.rend(); ++have, ++want) {
    if (*have != 1) {
      AxisIndex* last = runs_.empty() ? nullptr : &runs_.back().coordinate;
      if (last != nullptr && last->inner() * last->extent() == inner) {
        *last = last->merged_with(*have);
      } else {
        runs_.push_back({{inner, *have}, stride});
      }
    }
    inner *= *want;
    stride *= *have;
  }
}

void BroadcastIndex::read(const Array& from, int64_t first, int64_t count, double* values) const {
  if (identity_) return from.read(first, count, values);
  // Between steps of the innermost axis that moves, the source stays; or it moves with the index.
  const AxisIndex* moving = runs_.empty() ? nullptr : &runs_.front().coordinate;
  for (int64_t index = first, length = 0; index < first + count; index += length) {
    const int64_t left = first + count - index;
    double* const to = values + (index - first);
    if (moving != nullptr && moving->inner() == 1) {
      length = std::min(left, moving->extent() - (*moving)(index));
      from.read((*this)(index), length, to);
    } else {
      length = moving == nullptr ? left : std::min(left, moving->inner() - index % moving->inner());
      std::fill_n(to, length, from.real((*this)(index)));
    }
  }
}

}  // namespace assay::reference
