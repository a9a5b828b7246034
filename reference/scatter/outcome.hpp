// The float results of a slot, with bounds that hold for any order of its terms.
#pragma once

#include <memory>

#include "reference/numbers/rounded_up.hpp"
#include "reference/oracle.hpp"

namespace assay::reference::scatter_ops {

struct Outcome {
  Real value = 0;
  double rounding = 0;    ///< A bound on the error, but for underflow,
  double underflows = 0;  ///< which adds so many of the accumulator's least numbers.
  AlsoAccepts also_accepts = AlsoAccepts::none;
};

/// The format that a kernel computes a dtype in.
FloatFormat accumulator_of(DType dtype);

class Sum {
 public:
  void add(double term);
  /// With `is_random`, the terms' rounding errors are independent.
  Outcome outcome(const FloatFormat& format, bool is_random) const;

 private:
  Real value_ = 0;
  Real magnitudes_ = 0;  ///< Of the finite terms.
  Real squares_ = 0;
  int64_t count_ = 0;
  bool whole_ = true;
};

class Product {
 public:
  Product() = default;
  explicit Product(double factor);
  Product operator*(const Product& other) const;
  /// `more_roundings` are allowed even where the product is exact.
  Outcome outcome(const FloatFormat& format, double more_roundings = 0) const;

 private:
  Real ordinary_ = 1;   ///< The finite factors but zeros,
  Real greatest_ = 1;   ///< the greatest magnitude that some of those can make,
  Real least_ = 1;      ///< and the least.
  double special_ = 1;  ///< Zeros, infinities and NaN.
  int64_t count_ = 0;
  bool whole_ = true;
};

Outcome divided(Outcome outcome, int64_t count, const FloatFormat& format);

/// Collects an output. An element that is never set is 0.
class Outcomes {
 public:
  /// Without `rounds`, every outcome is one of the inputs, and needs no room for a bound.
  Outcomes(const Tensor& output, bool rounds);
  /// What one would hold beside the ideal output.
  static double bytes_for(const Tensor& output, bool rounds);

  void set(int64_t index, const Outcome& outcome);
  Array& ideal() { return ideal_; }
  Expected expected() &&;

 private:
  template <class Value, class Size>
  struct Kept {
    Value value;
    Size rounding, underflows;
  };
  using Wide = Kept<Real, double>;
  using Narrow = Kept<double, RoundedUp>;  ///< Enough for all types but f64.
  struct Bounds {
    Buffer<Wide> wide;
    Buffer<Narrow> narrow;
    Buffer<uint8_t> also_accepted;

    bool rounds() const { return !wide.empty() || !narrow.empty(); }
    Outcome at(int64_t index) const;
  };

  const Tensor* output_;
  Array ideal_;
  std::shared_ptr<Bounds> bounds_;
};

}  // namespace assay::reference::scatter_ops
