#include "harness/verdict/range.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace assay::harness {
namespace {

/// The values of a type that lie in a range. If none does, the nearest to its low end.
class StoredRange {
 public:
  StoredRange(DType dtype, ValueRange range) : whole_(!is_float(dtype)) {
    low_ = whole_ ? std::ceil(range.low) : inward(dtype, range.low, true);
    high_ = whole_ ? std::floor(range.high) : inward(dtype, range.high, false);
    if (low_ > high_) low_ = high_ = static_cast<double>(reference::round_to(dtype, range.low));
  }

  bool holds(double value) const { return low_ <= value && value <= high_; }
  double largest() const { return std::max(-low_, high_); }
  /// `unit` is in [0, 1).
  double at(double unit) const {
    if (!whole_) return std::lerp(low_, high_, unit);
    return std::min(std::floor(std::lerp(low_, high_ + 1, unit)), high_);
  }

 private:
  static double inward(DType dtype, double end, bool is_low) {
    const double nearest = reference::nearest_float(dtype, end);
    if (is_low ? nearest >= end : nearest <= end) return nearest;
    return nearest + (is_low ? 1 : -1) * reference::gap_beside(dtype, nearest, is_low);
  }

  bool whole_;
  double low_, high_;
};

struct Extent {
  double largest = 0;  ///< Finite magnitude.
  bool is_inside = true;
};

Extent extent_of(const reference::Array& values, const StoredRange& range) {
  Extent all;
  std::mutex merging;
  reference::parallel_for(values.size(), reference::element_grain, [&](int64_t begin, int64_t end) {
    Extent part;
    for (int64_t index = begin; index < end; ++index) {
      const double value = values.real(index);
      if (std::isfinite(value)) part.largest = std::max(part.largest, std::abs(value));
      part.is_inside &= range.holds(value);
    }
    const std::scoped_lock lock(merging);
    all = {std::max(all.largest, part.largest), all.is_inside && part.is_inside};
  });
  return all;
}

}  // namespace

reference::Array draw_from_range(const Tensor& input, ValueRange range,
                                 const reference::Random& random) {
  const StoredRange stored(input.dtype, range);
  reference::Array array(input.dtype, input.element_count());
  array.set_each_real([&](int64_t index) { return stored.at(random.unit(index)); });
  return array;
}

Fit fit_to_range(reference::Array& values, ValueRange range, const reference::Random& random) {
  const StoredRange stored(values.dtype(), range);
  const Extent extent = extent_of(values, stored);
  if (extent.is_inside) return Fit::unchanged;
  const bool shrinks = is_float(values.dtype()) && extent.largest > stored.largest();
  const double scale = shrinks ? reference::binade_of(stored.largest() / extent.largest) : 1;
  std::atomic<bool> is_only_scaled = true;
  values.set_each_real([&](int64_t index) {
    const double value = scale * values.real(index);
    if (stored.holds(value)) return value;
    if (is_only_scaled) is_only_scaled = false;
    return stored.holds(-value) ? -value : stored.at(random.unit(index));
  });
  return is_only_scaled ? Fit::scaled : Fit::rearranged;
}

bool is_wide(ValueRange range) {
  return range.high > range.low && 2 * (range.high - range.low) >= std::max(-range.low, range.high);
}

}  // namespace assay::harness
