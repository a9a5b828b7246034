// The sum of a line's terms, and the error that a kernel may make in it, in any order.
#pragma once

#include "reference/oracle.hpp"
#include "reference/reductions/lines.hpp"

namespace assay::reference {

/// What a bound needs to know of the terms.
struct LineSum {
  Real value = 0;
  double positive = 0;  ///< The sum of the finite terms of that sign.
  double negative = 0;  ///< Likewise, as a magnitude.
  double spread = 0;    ///< The root of the sum of the finite terms' squares.
  bool is_whole = true;
};

/// `Float` is double, or Real for f64 data.
template <class Float>
class LineAdder {
 public:
  void add(Float term) {
    // A finite sum is kept apart, since x87 arithmetic on NaN and infinities is very slow.
    if (!std::isfinite(term)) {
      non_finite_ += static_cast<double>(term);
      return;
    }
    value_ += term;
    magnitude_ += std::abs(term);
    squares_ += term * term;
    is_whole_ = is_whole_ && std::abs(term) < 0x1p62 && term == static_cast<int64_t>(term);
  }
  LineSum sum() const {
    return {non_finite_ == 0 ? value_ : non_finite_, static_cast<double>((magnitude_ + value_) / 2),
            static_cast<double>((magnitude_ - value_) / 2),
            static_cast<double>(std::sqrt(squares_)), is_whole_};
  }

 private:
  Float value_ = 0, magnitude_ = 0, squares_ = 0;
  double non_finite_ = 0;
  bool is_whole_ = true;
};

/// Calls `visit` with a zero of the type that the reference adds the problem's terms in.
template <class Visit>
auto with_wide_float(const Problem& problem, const Visit& visit) {
  return ordinary_accumulator(problem) == DType::f64 ? visit(Real{}) : visit(double{});
}

/// Bounds the sums of one trial, whose terms may each be a rounded product.
class LineSumBound {
 public:
  LineSumBound(const Problem& problem, const Lines& lines, DataKind kind);

  Estimate operator()(const LineSum& sum, const Contract& contract) const;
  bool errors_are_independent() const { return kind_ != DataKind::arbitrary; }
  const FloatFormat& format() const { return format_; }
  /// The most that an operation loses when its result is subnormal.
  Real underflow(const Contract& contract) const {
    return contract.flushes_subnormals ? format_.min_normal : format_.min_subnormal;
  }

 private:
  DType ordinary_, operands_;
  FloatFormat format_;
  int64_t terms_;
  DataKind kind_;
};

}  // namespace assay::reference
