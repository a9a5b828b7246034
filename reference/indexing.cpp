#include "reference/indexing.hpp"

#include <algorithm>
#include <cstring>

#include "reference/parallel.hpp"

namespace assay::reference {
namespace {

struct WalkAxis {
  int64_t extent;
  int64_t stride;
};

/// In logical order, with a channel block as an axis of its own, merged where memory allows.
std::vector<WalkAxis> walk_axes(const Tensor& tensor) {
  std::vector<WalkAxis> axes;
  const auto append = [&](int64_t extent, int64_t stride) {
    if (extent == 1) return;
    if (!axes.empty() && axes.back().stride == extent * stride) {
      axes.back() = {axes.back().extent * extent, stride};
    } else {
      axes.push_back({extent, stride});
    }
  };
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    const int64_t block = axis == 1 ? tensor.channel_block : 1;
    append(tensor.shape[axis] / block, tensor.strides[axis]);
    append(block, 1);
  }
  if (axes.empty()) axes.push_back({1, 1});
  return axes;
}

/// Calls `visit(index, address)`, both in bytes, for each element.
template <int64_t size, class Visit>
void walk_sized(const Tensor& tensor, bool in_order, const Visit& visit) {
  const int64_t count = tensor.element_count();
  if (count == 0) return;
  const std::vector<WalkAxis> axes = walk_axes(tensor);
  const WalkAxis row = axes.back();
  parallel_for(count, in_order ? count : 4 * element_grain, [&](int64_t index, int64_t end) {
    const Visit local = visit;  // Byte stores could alias a shared copy's captures.
    const int64_t step = row.stride;
    while (index < end) {
      int64_t address = 0;
      int64_t rest = index;
      for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
        address += rest % axis->extent * axis->stride;
        rest /= axis->extent;
      }
      const int64_t row_end = std::min(end, index - index % row.extent + row.extent);
      for (; index < row_end; ++index, address += step) local(index * size, address * size, size);
    }
  });
}

template <class Visit>
void walk(const Tensor& tensor, bool in_order, const Visit& visit) {
  switch (size_of(tensor.dtype)) {
    case 1: return walk_sized<1>(tensor, in_order, visit);
    case 2: return walk_sized<2>(tensor, in_order, visit);
    case 4: return walk_sized<4>(tensor, in_order, visit);
    default: return walk_sized<8>(tensor, in_order, visit);
  }
}

/// The same addresses, in an order that is fast to visit.
Tensor in_any_order(const Tensor& tensor) {
  if (!tensor.is_dense()) return tensor;
  return {.dtype = tensor.dtype, .shape = {tensor.element_count()}, .strides = {1}};
}

}  // namespace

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

BroadcastIndex::BroadcastIndex(const Dims& from, const Dims& to)
    : identity_(product(from) == product(to)) {
  int64_t inner = 1;
  int64_t stride = 1;
  for (auto have = from.rbegin(), want = to.rbegin(); have != from.rend(); ++have, ++want) {
    if (*have != 1) {
      AxisIndex* last = runs_.empty() ? nullptr : &runs_.back().coordinate;
      if (last != nullptr && last->inner * last->extent == inner) {
        last->extent *= *have;
      } else {
        runs_.push_back({{inner, *have}, stride});
      }
    }
    inner *= *want;
    stride *= *have;
  }
}

void gather(const Tensor& tensor, const std::byte* memory, Array& array) {
  walk(tensor, false, [memory, dense = array.data()](int64_t index, int64_t address, size_t size) {
    std::memcpy(dense + index, memory + address, size);
  });
}

void scatter(const Tensor& tensor, const Array& array, std::byte* memory) {
  walk(tensor, !tensor.has_distinct_addresses(),
       [memory, dense = array.data()](int64_t index, int64_t address, size_t size) {
         std::memcpy(memory + address, dense + index, size);
       });
}

void copy_elements(const Tensor& tensor, const std::byte* from, std::byte* to) {
  walk(in_any_order(tensor), false, [from, to](int64_t /*index*/, int64_t address, size_t size) {
    std::memcpy(to + address, from + address, size);
  });
}

void fill_elements(const Tensor& tensor, uint64_t bits, std::byte* memory) {
  static_assert(std::endian::native == std::endian::little);
  walk(in_any_order(tensor), false,
       [bits, memory](int64_t /*index*/, int64_t address, size_t size) {
         std::memcpy(memory + address, &bits, size);
       });
}

}  // namespace assay::reference
