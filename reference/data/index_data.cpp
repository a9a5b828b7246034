#include "reference/data/index_data.hpp"

#include <algorithm>

#include "reference/arrays/parallel.hpp"

namespace assay::reference {

Array generate_indices(const Tensor& index, std::span<const int64_t> extents, IndexPattern pattern,
                       const Random& random) {
  const Random places = random.fork("places");
  const Random choices = random.fork("choices");
  const Random signs = random.fork("signs");
  const int64_t width = std::ssize(extents);
  const int64_t highest = integer_range(index.dtype).highest;
  Array array(index.dtype, index.element_count());
  const Divisor by_width(width);
  array.set_each_bits([&](int64_t element) {
    const int64_t column = element % by_width;
    const int64_t extent = extents[column];
    const int64_t reach = std::min(extent, highest);
    int64_t place = places.below(pattern == IndexPattern::all_equal ? column : element, reach);
    if (pattern == IndexPattern::duplicated) {
      const int64_t row = element / by_width;
      // Every other stretch of 16 rows has one choice throughout.
      const int64_t choice = choices.below((row & 16) != 0 ? row / 16 : row, 5);
      place = choice < 2 ? choice * (reach - 1) : places.below(choice * width + column, reach);
    }
    if (pattern == IndexPattern::uniform || reach != extent) return place;
    return place - extent * static_cast<int64_t>(signs.sign(element) < 0);
  });
  return array;
}

}  // namespace assay::reference
