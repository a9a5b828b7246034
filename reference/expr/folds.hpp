// The reductions of fused expressions, one line at a time, over terms that carry their own errors.
#pragma once

#include <utility>

#include "reference/expr/conversions.hpp"
#include "reference/products/bound.hpp"

namespace assay::reference {

template <class Float>
class FloatSumFold {
 public:
  void add(const Bounded<Float>& term) {
    sum_.add(term);
    ++count_;
    const Float size = std::max(std::abs(term.low), std::abs(term.high));
    if (size == 0 || !std::isfinite(size)) return;
    magnitude_ += size;
    squares_ += size * size;
    signed_total_ += term.low;
    is_whole_ = is_whole_ && term.low == term.high && term.low == std::trunc(term.low);
    // As nearly as an f32 addition to the total so far can tell.
    const Float grain =
        (std::is_same_v<Float, double> ? 0x1p-24 : 0x1p-53) * std::abs(signed_total_);
    repeats_ += std::abs(std::exchange(last_, term.low) - term.low) <= grain / 2 ? 1 : 0;
  }

  Bounded<Float> total(const Arithmetic<Float>& arithmetic, DType type, DataKind kind,
                       const Contract& contract, bool is_scaled) const {
    const double roundoff = arithmetic.precision().format.roundoff;
    if (count_ < 2 || (is_whole_ && !is_scaled && magnitude_ * roundoff <= 1))
      return sum_.total(arithmetic, 0);
    if (magnitude_ == 0) return sum_.total(arithmetic, 0);
    const bool independent = kind == DataKind::random;
    const SumFacts facts{
        .kind = independent ? kind : DataKind::arbitrary, .ordinary = type, .terms = count_};
    // In units of the terms' magnitudes, which may be beyond a double.
    const SumSize size{
        .sum = static_cast<double>(std::abs(signed_total_) / magnitude_),
        .spread = independent ? static_cast<double>(std::sqrt(squares_) / magnitude_) : 1};
    // Equal terms round alike, so their errors add up: each has about `repeats_` that equal it.
    const double alike =
        4 * std::sqrt(static_cast<double>(count_) * repeats_) * (size.sum + size.spread);
    const double roundings =
        rounding_bound(facts, size, {.truncates = contract.truncates}) / roundoff + alike;
    const auto most = static_cast<double>(count_ - 1 + (is_scaled ? 4 : 0));
    return sum_.total(arithmetic, contract.truncates ? roundings : std::min(roundings, most));
  }

 private:
  BoundedSum<Float> sum_;
  int64_t count_ = 0;
  Float magnitude_ = 0, squares_ = 0, signed_total_ = 0, last_ = 0;
  double repeats_ = 0;  ///< How many terms repeat the one before.
  bool is_whole_ = true;
};

template <class Float>
class IntegerSumFold {
 public:
  void add(const Bounded<Float>& term) {
    bits_ += static_cast<uint64_t>(static_cast<int64_t>(term.value));
    below_ += term.value - term.low;
    above_ += term.high - term.value;
  }
  /// Floored.
  Bounded<Float> total(DType type, int64_t divisor) const {
    const auto value = static_cast<Float>(wrap_to(type, static_cast<int64_t>(bits_)));
    const Bounded<Float> sum = wrapped<Float>(type, {value, value - below_, value + above_});
    const auto part = [&](Float end) {
      const auto whole = static_cast<int64_t>(end);
      const int64_t quotient = floored_quotient(whole, divisor);
      return static_cast<Float>(quotient);
    };
    return {part(sum.value), part(sum.low), part(sum.high)};
  }

 private:
  uint64_t bits_ = 0;
  Float below_ = 0, above_ = 0;
};

/// The first greatest element, and every other that a right kernel may find to be that.
template <class Float>
class ArgmaxFold {
 public:
  void add(const Bounded<Float>& x, int64_t position) {
    if (position == 0 || (!std::isnan(best_) && !(x.value <= best_))) {
      best_ = x.value;
      ideal_ = position;
    }
    if (has_nan_) return;
    has_nan_ = x.is_always_nan();
    if (position > 0 && !x.may_be_nan && x.high <= floor_) return;
    if (has_nan_ || x.low > floor_) {
      floor_ = x.low;
      std::erase_if(rivals_, [&](const auto& rival) {
        return !rival.second.may_be_nan && (has_nan_ || rival.second.high < floor_);
      });
    }
    rivals_.emplace_back(position, x);
  }
  int64_t ideal() const { return ideal_; }
  std::vector<int64_t> winners() const {
    std::vector<int64_t> positions;
    for (const auto& rival : rivals_) positions.push_back(rival.first);
    return positions;
  }

 private:
  std::vector<std::pair<int64_t, Bounded<Float>>> rivals_;
  Float best_ = 0;
  Float floor_ = -infinity;  ///< What the greatest element so far is at least.
  int64_t ideal_ = 0;
  bool has_nan_ = false;
};

}  // namespace assay::reference
