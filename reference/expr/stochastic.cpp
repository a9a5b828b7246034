#include "reference/expr/stochastic.hpp"

#include <array>
#include <mutex>

#include "reference/arrays/parallel.hpp"
#include "reference/expr/philox.hpp"

namespace assay::reference {
namespace {

/// The errors of some elements, in steps away from zero.
struct RoundingTally {
  double count = 0;
  double error = 0;
  double allowed = 0;  ///< From the arithmetic before the rounding.

  /// By Hoeffding's inequality, a fair rounding gets this far under once in 10^10 tensors.
  bool is_biased() const { return std::abs(error) > allowed + 3.5 * std::sqrt(count); }
};

}  // namespace

Real StochasticRounding::step_at(Real value) const {
  if (!is_float(output_->dtype)) return 1;
  const Real magnitude = std::max<Real>(std::abs(value), format_of(output_->dtype).min_normal);
  return std::ldexp(1.0L, std::ilogb(magnitude) - bits_);
}

Real StochasticRounding::with_draw(Real value, Real draw) const {
  if (std::isfinite(value)) {
    const Real step = step_at(value);
    const Real whole = std::floor(std::abs(value) / step);
    const Real fraction = std::abs(value) / step - whole;
    value = std::copysign((fraction > 0 && fraction >= 1 - draw ? whole + 1 : whole) * step, value);
  }
  return round_to(output_->dtype, saturated(output_->dtype, value));
}

Real StochasticRounding::operator()(int64_t index, Real value) const {
  return with_draw(value, uniform_draw(seed_, index, site_));
}

Bounded<Real> StochasticRounding::neighbours(const Bounded<Real>& x) const {
  auto result = Bounded<Real>::exactly(with_draw(x.value, 0));
  if (x.may_be_nan) result.admit(with_draw(not_a_number, 0));
  if (x.is_always_nan()) return result;
  for (const Real end : {x.low, x.high}) {
    for (const Real draw : {0, 1}) result.admit(with_draw(end, draw));
  }
  return result;
}

std::string StochasticRounding::fault_of(
    const Array& got, const std::function<Bounded<Real>(int64_t)>& unrounded) const {
  // Rounding to nearest is fair on the whole, but not within either half of a step.
  std::array<RoundingTally, 2> halves;
  int64_t strays = 0;
  std::mutex merging;
  parallel_for(got.size(), element_grain, [&](int64_t begin, int64_t end) {
    std::array<RoundingTally, 2> own;
    int64_t own_strays = 0;
    for (int64_t index = begin; index < end; ++index) {
      const Bounded<Real> x = unrounded(index);
      const Real stored = got.value(index);
      if (x.may_be_nan) continue;
      own_strays += stored < (*this)(index, x.low) || stored > (*this)(index, x.high) ? 1 : 0;
      const Real step = step_at(x.value);
      const Real toward_zero = with_draw(x.value, 0);
      // A result that is exact, saturates or overflows has no second neighbour.
      if (std::abs(with_draw(x.value, 1) - toward_zero) != step || x.high - x.low > step) continue;
      RoundingTally& half = own.at(std::abs(x.value - toward_zero) < step / 2 ? 0 : 1);
      half.count += 1;
      half.error += static_cast<double>((std::abs(stored) - std::abs(x.value)) / step);
      half.allowed += static_cast<double>((x.high - x.low) / step) + 0x1p-24;
    }
    const std::scoped_lock lock(merging);
    strays += own_strays;
    for (size_t half = 0; half < halves.size(); ++half) {
      halves.at(half).count += own.at(half).count;
      halves.at(half).error += own.at(half).error;
      halves.at(half).allowed += own.at(half).allowed;
    }
  });
  if (halves[0].is_biased() || halves[1].is_biased()) {
    const auto mean = [](const RoundingTally& half) {
      return std::round(100 * half.error / std::max(half.count, 1.0)) / 100;
    };
    return concat("the rounding of ", output_->name, " is biased: the mean error in steps is ",
                  mean(halves[0]), " in the half of a step nearer zero, and ", mean(halves[1]),
                  " in the other");
  }
  if (strays == 0) return {};
  return concat(strays, " of ", got.size(), " elements of ", output_->name,
                " are the other neighbour than the seed's random numbers give");
}

}  // namespace assay::reference
