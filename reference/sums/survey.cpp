#include "reference/sums/survey.hpp"

#include <mutex>

#include "reference/parallel.hpp"

namespace assay::reference {

Survey survey_floats(const Array& array) {
  const double min_normal = format_of(array.dtype()).min_normal;
  Survey all{.min_normal = min_normal};
  std::mutex merging;
  parallel_for(array.size(), 4 * element_grain, [&](int64_t begin, int64_t end) {
    Survey part;
    for (int64_t index = begin; index < end; ++index) {
      const double magnitude = std::abs(array.real(index));
      if (!std::isfinite(magnitude)) {
        part.has_non_finite = true;
        continue;
      }
      part.largest = std::max(part.largest, magnitude);
      if (magnitude < min_normal) {
        part.has_zero |= magnitude == 0;
        part.largest_subnormal = std::max(part.largest_subnormal, magnitude);
      }
    }
    const std::scoped_lock lock(merging);
    all.largest = std::max(all.largest, part.largest);
    all.largest_subnormal = std::max(all.largest_subnormal, part.largest_subnormal);
    all.has_zero |= part.has_zero;
    all.has_non_finite |= part.has_non_finite;
  });
  return all;
}

}  // namespace assay::reference
