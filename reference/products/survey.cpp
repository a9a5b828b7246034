#include "reference/products/survey.hpp"

#include <mutex>

#include "reference/arrays/vector_code.hpp"

namespace assay::reference {
namespace {

void merge_survey(Survey& all, const Survey& part) {
  all.largest = std::max(all.largest, part.largest);
  all.least = std::min(all.least, part.least);
  all.largest_subnormal = std::max(all.largest_subnormal, part.largest_subnormal);
  all.has_zero |= part.has_zero;
  all.has_non_finite |= part.has_non_finite;
  all.has_fraction |= part.has_fraction;
}

/// Magnitudes are ordered as their bits are, and only on integers does a maximum vectorize.
ASSAY_VECTOR_CODE Survey survey_block(const double* values, int64_t count, double min_normal) {
  constexpr auto infinite = std::bit_cast<int64_t>(infinity);
  const auto normal = std::bit_cast<int64_t>(min_normal);
  int64_t largest = 0, least = infinite, largest_subnormal = 0;
  int64_t zeros = 0, non_finite = 0, fractions = 0;
  for (int64_t at = 0; at < count; ++at) {
    const double magnitude = std::abs(values[at]);
    const auto bits = std::bit_cast<int64_t>(magnitude);
    const int64_t is_zero = -static_cast<int64_t>(bits == 0);
    const int64_t is_finite = -static_cast<int64_t>(bits < infinite);
    largest = std::max(largest, bits & is_finite);
    least = std::min(least, bits | (infinite & is_zero));
    largest_subnormal = std::max(largest_subnormal, bits & -static_cast<int64_t>(bits < normal));
    zeros |= is_zero;
    non_finite |= ~is_finite;
    fractions |= bits ^ std::bit_cast<int64_t>(magnitude + 0x1p52 - 0x1p52);
  }
  return {.largest = std::bit_cast<double>(largest),
          .least = std::bit_cast<double>(least),
          .largest_subnormal = std::bit_cast<double>(largest_subnormal),
          .has_zero = zeros != 0,
          .has_non_finite = non_finite != 0,
          .has_fraction = fractions != 0};
}

}  // namespace

Survey survey_floats(const Array& array) {
  const double min_normal = format_of(array.dtype()).min_normal;
  Survey all{.min_normal = min_normal};
  std::mutex merging;
  parallel_for(array.size(), 4 * element_grain, [&](int64_t begin, int64_t end) {
    Survey part;
    Block values;
    for (; begin < end; begin += block_length) {
      const int64_t count = std::min(block_length, end - begin);
      array.read(begin, count, values.data());
      merge_survey(part, survey_block(values.data(), count, min_normal));
    }
    const std::scoped_lock lock(merging);
    merge_survey(all, part);
  });
  return all;
}

}  // namespace assay::reference
