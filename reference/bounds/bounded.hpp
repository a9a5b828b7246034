// Running error analysis: a real result, and the interval in which a right kernel's result lies.
// Intervals, unlike a first-order bound, stay sound through overflow, poles and comparisons.
#pragma once

#include "reference/bounds/expected.hpp"
#include "reference/bounds/function_error.hpp"

namespace assay::reference {

/// The float type that a kernel computes in.
struct Precision {
  FloatFormat format = format_of(DType::f32);
  bool flushes = false;
  bool is_fast = false;  ///< See function_error.
};
/// `ordinary` is the problem's ordinary_accumulator. A wider one only does better.
inline Precision precision_of(DType ordinary, const Contract& contract = {}) {
  return {format_of(ordinary), contract.flushes_subnormals,
          contract.fast_math && ordinary == DType::f32};
}

/// `Float` is double for a kernel that computes in f32, and Real for one in f64.
template <class Float>
struct Bounded {
  Float value = 0;
  Float low = value;  ///< -0 counts as below +0. If the result is always NaN, `low` > `high`.
  Float high = value;
  bool may_be_nan = false;

  static Bounded exactly(Float value) {
    return std::isnan(value) ? Bounded{value, infinity, -infinity, true} : Bounded{value};
  }
  bool is_always_nan() const { return low > high; }
  /// Takes in one more result that a kernel may have. `value` stays.
  void admit(Float result) {
    if (std::abs(result) > 0) {  // The usual case, without a branch on the data.
      low = std::min(low, result);
      high = std::max(high, result);
      return;
    }
    if (std::isnan(result)) may_be_nan = true;
    if (result < low || (result == low && std::signbit(result))) low = result;
    if (result > high || (result == high && !std::signbit(result))) high = result;
  }
  void admit(const Bounded& other) {
    may_be_nan = may_be_nan || other.may_be_nan;
    if (other.is_always_nan()) return;
    admit(other.low);
    admit(other.high);
  }
};

/// Each function carries its arguments' intervals through, and adds what function_error
/// allows it. A multiplication may be fused with an addition.
template <class Float>
class Arithmetic {
 public:
  using Number = Bounded<Float>;

  explicit Arithmetic(Precision precision = {}) : precision_(precision) {}
  const Precision& precision() const { return precision_; }

  /// An element, attribute or integer as the kernel holds it: rounded if need be, perhaps flushed.
  Number input(Float value) const { return rounded(Number::exactly(value)); }
  /// After one rounding to nearest, which leaves a single number of the format as it is.
  [[gnu::always_inline]] Number rounded(const Number& x) const {
    const bool in_f32 = precision_.format.precision <= format_of(DType::f32).precision;
    const Float held =
        in_f32 ? Float(static_cast<float>(x.low)) : Float(static_cast<double>(x.low));
    if (x.low != x.high || held != x.low) return within_ulps(x, 0.5);
    return precision_.flushes ? widened(x, 0, 0) : x;
  }
  /// After an error of `relative` times the magnitude plus `absolute`, with overflow and flushing.
  Number widened(const Number& x, Float relative, Float absolute) const;
  /// After an error of so many units in the last place.
  Number within_ulps(const Number& x, double ulps) const;
  /// For Expected::estimate. The ideal element must be the stored `x.value`.
  Estimate estimate(const Number& x) const;

  Number add(const Number& a, const Number& b) const;
  Number sub(const Number& a, const Number& b) const;
  Number mul(const Number& a, const Number& b) const;
  Number div(const Number& a, const Number& b) const;
  Number min(const Number& a, const Number& b) const;
  Number max(const Number& a, const Number& b) const;
  Number pow(const Number& a, const Number& b) const;

  // These, and is_finite, give 0, 1 or both.
  Number eq(const Number& a, const Number& b) const;
  Number ne(const Number& a, const Number& b) const;
  Number lt(const Number& a, const Number& b) const;
  Number le(const Number& a, const Number& b) const;
  Number gt(const Number& a, const Number& b) const { return lt(b, a); }
  Number ge(const Number& a, const Number& b) const { return le(b, a); }
  /// `a` where `condition` is not 0.
  Number select(const Number& condition, const Number& a, const Number& b) const;

  Number relu(const Number& x) const { return max(x, Number{0}); }
  Number neg(const Number& x) const { return {-x.value, -x.high, -x.low, x.may_be_nan}; }
  Number abs(const Number& x) const;
  Number sign(const Number& x) const;
  Number square(const Number& x) const;
  Number sqrt(const Number& x) const;
  Number rsqrt(const Number& x) const;
  Number reciprocal(const Number& x) const { return div(Number{1}, x); }
  Number exp(const Number& x) const;
  Number exp2(const Number& x) const;
  Number log(const Number& x) const;
  Number log2(const Number& x) const;
  Number sin(const Number& x) const;
  Number cos(const Number& x) const;
  Number erf(const Number& x) const;
  Number sigmoid(const Number& x) const;
  Number tanh(const Number& x) const;
  Number sigmoid2(const Number& x) const;
  Number tanh2(const Number& x) const;
  Number safelog(const Number& x) const;
  Number log1p(const Number& x) const;
  Number expm1(const Number& x) const;
  Number floor(const Number& x) const;
  Number round(const Number& x) const;
  Number silu(const Number& x) const;
  Number gelu(const Number& x) const;
  Number gelu_tanh(const Number& x) const;
  Number is_finite(const Number& x) const;

 private:
  /// `result` is a function's of `x`, before the function's own error.
  Number allowing(const FunctionError& error, const Number& x, Number result) const;
  Number logistic(const Number& x, const Number& result) const;
  template <class Gate>
  Number gated(const Number& x, const Gate& gate, Number usual) const;
  Number widened_near_limits(Number x, Float relative, Float absolute) const;

  Precision precision_;
};
extern template class Arithmetic<double>;
extern template class Arithmetic<Real>;

/// Terms that a kernel may add in any order.
template <class Float>
class BoundedSum {
 public:
  void add(const Bounded<Float>& term) {
    ++count_;
    value_ += term.value;
    may_be_nan_ = may_be_nan_ || term.may_be_nan;
    always_nan_ = always_nan_ || term.is_always_nan();
    low_ += term.low;
    high_ += term.high;
    positive_ += std::max<Float>(term.high, 0);
    negative_ -= std::min<Float>(term.low, 0);
  }
  /// By the worst case, which holds for any data.
  Bounded<Float> total(const Arithmetic<Float>& arithmetic) const;
  /// Where each partial sum's error is known to add up to at most `roundings` times the unit
  /// roundoff times the terms' magnitudes.
  Bounded<Float> total(const Arithmetic<Float>& arithmetic, double roundings) const;

 private:
  int64_t count_ = 0;
  Float value_ = 0, low_ = 0, high_ = 0;
  Float positive_ = 0, negative_ = 0;  ///< The magnitudes that partial sums can reach.
  bool may_be_nan_ = false, always_nan_ = false;
};
extern template class BoundedSum<double>;
extern template class BoundedSum<Real>;

}  // namespace assay::reference
