// The check of an output as a whole, which sees a fault far smaller than any one element's bound.
#pragma once

#include "reference/defined/analysis.hpp"
#include "reference/numbers/rounded_up.hpp"

namespace assay::reference::defined {

/// A tensor's real values, and a right kernel's typical error in each: infinite where it is open.
template <class Float>
struct TypicalErrors {
  Buffer<Float> values;
  Buffer<RoundedUp> errors;
  /// Sums over the elements, of the part of the variance that is shared: plain, and times the
  /// element's magnitude over its error.
  double shared_parts = 0, sharp_shared_parts = 0;
};

/// Measures each element's error in its own typical error, and limits the root mean square and
/// some means of those.
template <class Float>
class WholeTensor {
 public:
  WholeTensor(const Tensor& tensor, const TypicalErrors<Float>& typical, DrawCounts draws)
      : tensor_(tensor), typical_(typical), draws_(draws) {}

  /// See Expected::overall_fault and Expected::overall_resolution.
  std::string fault_of(const Array& got, const Contract& contract) const;
  double resolution() const;
  /// As one of so many trials.
  ScaleError scale_error(const Array& got, const Contract& contract, int series) const;

 private:
  struct Sums;
  struct Limits {
    double root_mean_square;
    double mean;
  };
  Sums sums_of(const Array* got, bool may_flush) const;
  Limits limits_for(double count) const;
  double weighted_limit(const Sums& sums, int series) const;

  const Tensor& tensor_;
  const TypicalErrors<Float>& typical_;
  DrawCounts draws_;
};
extern template class WholeTensor<double>;
extern template class WholeTensor<Real>;

}  // namespace assay::reference::defined
