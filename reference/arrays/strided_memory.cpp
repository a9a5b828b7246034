// The functions of indexing.hpp that walk a tensor's memory.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "reference/arrays/indexing.hpp"
#include "reference/arrays/parallel.hpp"

namespace assay::reference {
namespace {

struct WalkAxis {
  int64_t extent;
  int64_t stride;     ///< In memory,
  int64_t pitch = 0;  ///< and in logical order.
};
using WalkAxes = std::vector<WalkAxis>;

/// In logical order, with a channel block as an axis of its own, merged where memory allows.
WalkAxes walk_axes(const Tensor& tensor) {
  WalkAxes axes;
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
  int64_t pitch = 1;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    axis->pitch = pitch;
    pitch *= axis->extent;
  }
  return axes;
}

/// A rectangle of elements: where it starts, and its axes.
struct WalkTile {
  int64_t index = 0;
  int64_t address = 0;
  WalkAxis rows, columns;
};

/// Calls `visit(index, address, length)`, all in bytes, for each stretch of the tile.
template <int64_t size, class Visit>
void walk_tile(const WalkTile tile, const Visit visit) {  // Byte stores could alias references.
  const auto [index, address, rows, columns] = tile;
  // So many cache lines of a strided side stay in the cache from one row to the next.
  const int64_t width = columns.stride == 1 || rows.extent == 1 ? columns.extent : 8;
  for (int64_t first = 0; first < columns.extent; first += width) {
    const int64_t count = std::min(width, columns.extent - first);
    for (int64_t row = 0; row < rows.extent; ++row) {
      int64_t logical = (index + row * rows.pitch + first * columns.pitch) * size;
      int64_t stored = (address + row * rows.stride + first * columns.stride) * size;
      if (columns.stride == 1 && columns.pitch == 1) {
        visit(logical, stored, count * size);
        continue;
      }
      for (int64_t column = 0; column < count; ++column) {
        visit(logical, stored, size);
        logical += columns.pitch * size;
        stored += columns.stride * size;
      }
    }
  }
}

/// Shares out tiles that are compact both in memory and in logical order.
void each_tile(WalkAxes axes, bool in_order, const std::function<void(const WalkTile&)>& visit) {
  const WalkAxis columns = axes.back();
  axes.pop_back();
  WalkAxis rows{1, 0};
  if (!in_order && !axes.empty()) {
    const auto distance = [](const WalkAxis& axis) { return std::abs(axis.stride); };
    auto chosen = std::ranges::min_element(axes, {}, distance);
    if (distance(*chosen) >= distance(columns)) chosen = axes.end() - 1;
    rows = *chosen;
    axes.erase(chosen);
  }
  const int64_t height = std::min<int64_t>(rows.extent, 32);
  const int64_t width = std::min(columns.extent, element_grain / height);
  const int64_t across = ceil_div(columns.extent, width);
  const int64_t down = ceil_div(rows.extent, height);
  int64_t tiles = across * down;
  for (const WalkAxis& axis : axes) tiles *= axis.extent;
  const int64_t grain = in_order ? tiles : 4 * element_grain / (height * width);
  parallel_for(tiles, grain, [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const int64_t column = task % across * width;
      const int64_t row = task / across % down * height;
      WalkTile tile{row * rows.pitch + column * columns.pitch,
                    row * rows.stride + column * columns.stride, rows, columns};
      tile.rows.extent = std::min(height, rows.extent - row);
      tile.columns.extent = std::min(width, columns.extent - column);
      int64_t rest = task / across / down;
      for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
        tile.index += rest % axis->extent * axis->pitch;
        tile.address += rest % axis->extent * axis->stride;
        rest /= axis->extent;
      }
      visit(tile);
    }
  });
}

template <class Visit>
void walk(DType dtype, const WalkAxes& axes, bool in_order, const Visit& visit) {
  if (std::ranges::count(axes, 0, &WalkAxis::extent) > 0) return;
  each_tile(axes, in_order, [&](const WalkTile& tile) {
    switch (size_of(dtype)) {
      case 1: return walk_tile<1>(tile, visit);
      case 2: return walk_tile<2>(tile, visit);
      case 4: return walk_tile<4>(tile, visit);
      default: return walk_tile<8>(tile, visit);
    }
  });
}

/// The same addresses, in an order that is fast to visit.
WalkAxes in_any_order(const Tensor& tensor) {
  return tensor.is_dense() ? WalkAxes{{tensor.element_count(), 1, 1}} : walk_axes(tensor);
}

/// The span of a 4-bit tensor with a byte for each element, which is walked as any other.
class Unpacked {
 public:
  Unpacked(const Tensor& packed, const std::byte* memory)
      : tensor_(packed), halves_(DType::u8, 2 * packed.span_bytes()) {
    tensor_.dtype = DType::u8;
    parallel_for(halves_.size() / 2, 1 << 20, [memory, to = data()](int64_t begin, int64_t end) {
      for (int64_t at = begin; at < end; ++at) {
        to[2 * at] = memory[at] & std::byte{15};
        to[2 * at + 1] = memory[at] >> 4;
      }
    });
  }

  const Tensor& tensor() const { return tensor_; }
  std::byte* data() { return halves_.data(); }

  void pack_into(std::byte* memory) {
    parallel_for(halves_.size() / 2, 1 << 20, [memory, from = data()](int64_t begin, int64_t end) {
      for (int64_t at = begin; at < end; ++at) {
        memory[at] = (from[2 * at] & std::byte{15}) | from[2 * at + 1] << 4;
      }
    });
  }

 private:
  Tensor tensor_;
  Array halves_;
};

}  // namespace

void gather(const Tensor& tensor, const std::byte* memory, Array& array) {
  if (is_packed(tensor.dtype)) {
    Unpacked from(tensor, memory);
    return gather(from.tensor(), from.data(), array);
  }
  walk(tensor.dtype, walk_axes(tensor), false,
       [memory, dense = array.data()](int64_t index, int64_t address, size_t length) {
         std::memcpy(dense + index, memory + address, length);
       });
}

void scatter(const Tensor& tensor, const Array& array, std::byte* memory) {
  if (tensor.element_count() == 0) return;
  if (is_packed(tensor.dtype)) {
    Unpacked to(tensor, memory);
    scatter(to.tensor(), array, to.data());
    return to.pack_into(memory);
  }
  // Along an axis of stride 0, only the last element stays.
  WalkAxes axes;
  Tensor written{.dtype = tensor.dtype};
  const std::byte* dense = array.data();
  for (const WalkAxis& axis : walk_axes(tensor)) {
    if (axis.stride == 0) {
      dense += (axis.extent - 1) * axis.pitch * size_of(tensor.dtype);
      continue;
    }
    axes.push_back(axis);
    written.shape.push_back(axis.extent);
    written.strides.push_back(axis.stride);
  }
  if (axes.empty()) axes.push_back({1, 1, 1});
  walk(tensor.dtype, axes, !written.has_distinct_addresses(),
       [memory, dense](int64_t index, int64_t address, size_t length) {
         std::memcpy(memory + address, dense + index, length);
       });
}

void copy_elements(const Tensor& tensor, const std::byte* from, std::byte* to) {
  if (is_packed(tensor.dtype)) {
    Unpacked target(tensor, to);
    copy_elements(target.tensor(), Unpacked(tensor, from).data(), target.data());
    return target.pack_into(to);
  }
  walk(tensor.dtype, in_any_order(tensor), false,
       [from, to](int64_t /*index*/, int64_t address, size_t length) {
         std::memcpy(to + address, from + address, length);
       });
}

void fill_elements(const Tensor& tensor, uint64_t bits, std::byte* memory) {
  static_assert(std::endian::native == std::endian::little);
  if (is_packed(tensor.dtype)) {
    Unpacked to(tensor, memory);
    fill_elements(to.tensor(), bits, to.data());
    return to.pack_into(memory);
  }
  std::array<std::byte, 1024> pattern{};
  const int64_t size = size_of(tensor.dtype);
  std::memcpy(pattern.data(), &bits, size);
  for (size_t done = size; done < pattern.size(); done *= 2) {
    std::memcpy(&pattern[done], pattern.data(), done);
  }
  walk(tensor.dtype, in_any_order(tensor), false,
       [&pattern, memory](int64_t /*index*/, int64_t address, size_t length) {
         std::byte* to = memory + address;
         for (; length > pattern.size(); length -= pattern.size(), to += pattern.size()) {
           std::memcpy(to, pattern.data(), pattern.size());
         }
         std::memcpy(to, pattern.data(), length);
       });
}

bool is_in_logical_order(const Tensor& tensor) {
  const WalkAxes axes = walk_axes(tensor);
  return axes.size() == 1 && axes.front().stride == 1 && !is_packed(tensor.dtype);
}

}  // namespace assay::reference
