#include "assay/ops/broadcast.hpp"

namespace assay {

std::optional<Dims> broadcast_shapes(const Dims& a, const Dims& b) {
  Dims shape = a.size() > b.size() ? a : b;
  const Dims& shorter = a.size() > b.size() ? b : a;
  const size_t lead = shape.size() - shorter.size();
  for (size_t axis = 0; axis < shorter.size(); ++axis) {
    int64_t& extent = shape[lead + axis];
    if (extent == 1) extent = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != extent) return std::nullopt;
  }
  return shape;
}

}  // namespace assay
