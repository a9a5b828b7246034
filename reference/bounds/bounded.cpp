#include "reference/bounds/bounded.hpp"

#include <numbers>

namespace assay::reference {
namespace {

/// Looked up when this is compiled.
#define ALLOWED(name) (precision_.is_fast ? allowed(#name, true) : allowed(#name, false))
consteval FunctionError allowed(std::string_view name, bool is_fast) {
  return function_error(name, is_fast);
}

template <class Float>
bool is_point(const Bounded<Float>& x) {
  return x.low == x.high && std::signbit(x.low) == std::signbit(x.high) && !x.may_be_nan;
}

/// Visits the arguments at which a function that is monotone on each side of zero has its extremes.
template <class Float, class Visit>
void each_corner(const Bounded<Float>& x, const Visit& visit) {
  if (x.may_be_nan) visit(Float{not_a_number});
  if (x.is_always_nan()) return;
  visit(x.low);
  if (is_point(x)) return;
  visit(x.high);
  if (std::signbit(x.low) == std::signbit(x.high)) return;
  visit(-Float{0});
  visit(Float{0});
}

template <class Float, class Function>
Bounded<Float> image_of(const Function& function, const Bounded<Float>& x) {
  auto result = Bounded<Float>::exactly(function(x.value));
  if (!is_point(x)) each_corner(x, [&](Float corner) { result.admit(Float(function(corner))); });
  return result;
}

template <class Float, class Function>
Bounded<Float> image_of(const Function& function, const Bounded<Float>& a,
                        const Bounded<Float>& b) {
  auto result = Bounded<Float>::exactly(function(a.value, b.value));
  if (is_point(a) && is_point(b)) return result;
  each_corner(a, [&](Float first) {
    each_corner(b, [&](Float second) { result.admit(Float(function(first, second))); });
  });
  return result;
}

/// The same, and much faster on ordinary numbers, for a function whose extremes are at the ends.
template <class Float, class Function>
Bounded<Float> image_of_ends(const Function& function, const Bounded<Float>& a,
                             const Bounded<Float>& b) {
  const Float value = function(a.value, b.value);
  Float low = value, high = value, total = value;
  const auto take = [&](Float result) {
    low = std::min(low, result);
    high = std::max(high, result);
    total += result;
  };
  take(function(a.low, b.low));
  take(function(a.low, b.high));
  take(function(a.high, b.low));
  take(function(a.high, b.high));
  const bool is_ordinary = std::isfinite(total) && low != 0 && high != 0;
  if (is_ordinary && !a.may_be_nan && !b.may_be_nan) return {value, low, high};
  return image_of(function, a, b);
}

/// Which of two equal zeros min and max return is open.
template <class Float>
Bounded<Float> with_either_zero(Bounded<Float> x) {
  if (x.low == 0) x.low = -Float{0};
  if (x.high == 0) x.high = 0;
  return x;
}

/// For sine and cosine, whose slope is at most 1.
template <class Float, class Function>
Bounded<Float> wave_of(const Function& function, const Bounded<Float>& x) {
  auto result = Bounded<Float>::exactly(function(x.value));
  if (is_point(x) || x.is_always_nan()) return result;
  const Float reach = std::max(x.high - x.value, x.value - x.low);
  result.admit(std::fmax(result.value - reach, Float{-1}));
  result.admit(std::fmin(result.value + reach, Float{1}));
  result.may_be_nan = x.may_be_nan || !std::isfinite(reach);
  return result;
}

}  // namespace

template <class Float>
auto Arithmetic<Float>::widened(const Number& x, Float relative, Float absolute) const -> Number {
  const Float low_error = std::abs(x.low) * relative + absolute;
  const Float high_error = std::abs(x.high) * relative + absolute;
  const auto stays_normal = [&](Float end, Float error) {
    return std::abs(end) - error >= precision_.format.min_normal &&
           std::abs(end) + error <= precision_.format.max;
  };
  if (stays_normal(x.low, low_error) && stays_normal(x.high, high_error)) {
    return {x.value, x.low - low_error, x.high + high_error, x.may_be_nan};
  }
  return widened_near_limits(x, relative, absolute);
}

template <class Float>
auto Arithmetic<Float>::widened_near_limits(Number x, Float relative, Float absolute) const
    -> Number {
  if (x.is_always_nan()) return x;
  const FloatFormat& format = precision_.format;
  // No rounding changes a sign, and a zero or an infinity is exact.
  const auto moved = [&](Float end, bool outward) {
    Float magnitude = std::abs(end);
    if (magnitude == 0 || std::isinf(magnitude)) return end;
    const Float error = magnitude * relative + absolute;
    magnitude = outward ? magnitude + error : std::max<Float>(magnitude - error, 0);
    if (outward && magnitude > format.max) magnitude = infinity;
    if (!outward && precision_.flushes && magnitude < format.min_normal) magnitude = 0;
    return end < 0 ? -magnitude : magnitude;
  };
  x.low = moved(x.low, x.low < 0);
  x.high = moved(x.high, x.high > 0);
  return x;
}

template <class Float>
auto Arithmetic<Float>::within_ulps(const Number& x, double ulps) const -> Number {
  // The margin covers this analysis' own roundings.
  const Float units = ulps * (1 + 0x1p-8);
  return widened(x, 2 * units * precision_.format.roundoff,
                 units * precision_.format.min_subnormal);
}

template <class Float>
auto Arithmetic<Float>::allowing(const FunctionError& error, const Number& x, Number result) const
    -> Number {
  if (!precision_.is_fast || result.is_always_nan()) return within_ulps(result, error.ulps);
  const Float largest = std::max(std::abs(x.low), std::abs(x.high));
  const auto size = static_cast<double>(std::isfinite(largest) ? largest : 0);
  // Beyond 128 an exponential is 0 or infinite, whatever its error.
  result = within_ulps(result, error.ulps + error.ulps_by_argument * std::min(size, 128.0));
  result.low -= error.absolute + error.absolute_by_argument * size;
  result.high += error.absolute + error.absolute_by_argument * size;
  return result;
}

template <class Float>
Estimate Arithmetic<Float>::estimate(const Number& x) const {
  const AlsoAccepts also_accepts = x.may_be_nan ? AlsoAccepts::nan : AlsoAccepts::none;
  if (x.is_always_nan() || x.low == x.high) {
    const Real only = x.is_always_nan() ? x.value : x.low;
    // A bound of 0 would admit nothing but the ideal NaN.
    return {only, std::isnan(x.value) ? std::numeric_limits<Real>::min() : 0,
            std::isinf(only) && std::isnan(x.value) ? AlsoAccepts::nan_or_infinity : also_accepts};
  }
  // Twice the largest number is stored as infinity, too.
  const Real beyond = 2.0L * precision_.format.max;
  const Real low = std::clamp<Real>(x.low, -beyond, beyond);
  const Real high = std::clamp<Real>(x.high, -beyond, beyond);
  const Real middle = (low + high) / 2;
  return {middle, (high - low) / 2 + std::abs(middle) * 0x1p-62L, also_accepts};
}

template <class Float>
[[gnu::flatten]] auto Arithmetic<Float>::add(const Number& a, const Number& b) const -> Number {
  return rounded(image_of_ends(std::plus<>(), a, b));
}

template <class Float>
[[gnu::flatten]] auto Arithmetic<Float>::sub(const Number& a, const Number& b) const -> Number {
  return rounded(image_of_ends(std::minus<>(), a, b));
}

template <class Float>
[[gnu::flatten]] auto Arithmetic<Float>::mul(const Number& a, const Number& b) const -> Number {
  return rounded(image_of_ends(std::multiplies<>(), a, b));
}

template <class Float>
[[gnu::flatten]] auto Arithmetic<Float>::div(const Number& a, const Number& b) const -> Number {
  const bool has_pole = !(b.low * b.high > 0);
  Number quotient = within_ulps(
      has_pole ? image_of(std::divides<>(), a, b) : image_of_ends(std::divides<>(), a, b),
      allowed("div", false).ulps);
  // __fdividef multiplies by a reciprocal, which it flushes to 0.
  if (precision_.is_fast && std::max(-b.low, b.high) > 0x1p126) quotient.admit(mul(a, Number{0}));
  return quotient;
}

template <class Float>
auto Arithmetic<Float>::min(const Number& a, const Number& b) const -> Number {
  return with_either_zero(
      image_of([](Float x, Float y) { return x < y || std::isnan(x) ? x : y; }, a, b));
}

template <class Float>
auto Arithmetic<Float>::max(const Number& a, const Number& b) const -> Number {
  return neg(min(neg(a), neg(b)));
}

template <class Float>
auto Arithmetic<Float>::pow(const Number& a, const Number& b) const -> Number {
  const auto power = [](Float x, Float y) -> Float {
    // In long double, glibc on x86 gives infinity for pow(-inf, -2^63).
    return std::isinf(x) ? std::pow(static_cast<double>(x), static_cast<double>(y))
                         : std::pow(x, y);
  };
  Number result = image_of(power, a, b);
  // Between its ends, the exponent of a negative base may be odd, even or neither.
  if (std::signbit(a.low) && b.low < b.high) result.admit({0, -infinity, infinity, true});
  return within_ulps(result, power_ulps(a.value, b.value, precision_.is_fast));
}

template <class Float>
auto Arithmetic<Float>::eq(const Number& a, const Number& b) const -> Number {
  Number result = image_of(std::equal_to<>(), a, b);
  if (std::max(a.low, b.low) <= std::min(a.high, b.high)) result.admit(Float{1});
  return result;
}

template <class Float>
auto Arithmetic<Float>::ne(const Number& a, const Number& b) const -> Number {
  const Number equal = eq(a, b);
  return {1 - equal.value, 1 - equal.high, 1 - equal.low};
}

template <class Float>
auto Arithmetic<Float>::lt(const Number& a, const Number& b) const -> Number {
  return image_of(std::less<>(), a, b);
}

template <class Float>
auto Arithmetic<Float>::le(const Number& a, const Number& b) const -> Number {
  return image_of(std::less_equal<>(), a, b);
}

template <class Float>
auto Arithmetic<Float>::select(const Number& condition, const Number& a, const Number& b) const
    -> Number {
  const Number chosen = ne(condition, Number{0});
  Number result = chosen.value != 0 ? a : b;
  if (chosen.low != chosen.high) result.admit(chosen.value != 0 ? b : a);
  return result;
}

template <class Float>
auto Arithmetic<Float>::abs(const Number& x) const -> Number {
  return image_of([](Float v) { return std::abs(v); }, x);
}

template <class Float>
auto Arithmetic<Float>::sign(const Number& x) const -> Number {
  return with_either_zero(image_of([](Float v) { return Float(v > 0) - Float(v < 0); }, x));
}

template <class Float>
[[gnu::flatten]] auto Arithmetic<Float>::square(const Number& x) const -> Number {
  return rounded(image_of([](Float v) { return v * v; }, x));
}

template <class Float>
auto Arithmetic<Float>::sqrt(const Number& x) const -> Number {
  return allowing(ALLOWED(sqrt), x, image_of([](Float v) { return std::sqrt(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::rsqrt(const Number& x) const -> Number {
  return allowing(ALLOWED(rsqrt), x, image_of([](Float v) { return 1 / std::sqrt(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::exp(const Number& x) const -> Number {
  return allowing(ALLOWED(exp), x, image_of([](Float v) { return std::exp(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::exp2(const Number& x) const -> Number {
  return allowing(ALLOWED(exp2), x, image_of([](Float v) { return std::exp2(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::log(const Number& x) const -> Number {
  return allowing(ALLOWED(log), x, image_of([](Float v) { return std::log(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::log2(const Number& x) const -> Number {
  return allowing(ALLOWED(log2), x, image_of([](Float v) { return std::log2(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::sin(const Number& x) const -> Number {
  return allowing(ALLOWED(sin), x, wave_of([](Float v) { return std::sin(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::cos(const Number& x) const -> Number {
  return allowing(ALLOWED(cos), x, wave_of([](Float v) { return std::cos(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::erf(const Number& x) const -> Number {
  return allowing(ALLOWED(erf), x, image_of([](Float v) { return std::erf(v); }, x));
}

/// Where the result is subnormal the exponential may have overflowed, which gives 0.
template <class Float>
auto Arithmetic<Float>::logistic(const Number& x, const Number& result) const -> Number {
  Number y = allowing(ALLOWED(sigmoid), x, result);
  if (y.low >= 0 && y.low < precision_.format.min_normal) y.low = 0;
  return y;
}

template <class Float>
auto Arithmetic<Float>::sigmoid(const Number& x) const -> Number {
  return logistic(x, image_of([](Float v) { return 1 / (1 + std::exp(-v)); }, x));
}

template <class Float>
auto Arithmetic<Float>::sigmoid2(const Number& x) const -> Number {
  return logistic(x, image_of([](Float v) { return 1 / (1 + std::exp2(-v)); }, x));
}

template <class Float>
auto Arithmetic<Float>::tanh(const Number& x) const -> Number {
  return allowing(ALLOWED(tanh), x, image_of([](Float v) { return std::tanh(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::tanh2(const Number& x) const -> Number {
  return allowing(ALLOWED(tanh2), x,
                  image_of([](Float v) { return std::tanh(v * std::numbers::ln2_v<Float>); }, x));
}

template <class Float>
auto Arithmetic<Float>::safelog(const Number& x) const -> Number {
  const Float least = precision_.format.min_subnormal;
  Number positive = Number::exactly(x.value > 0 ? x.value : std::max(x.high, least));
  if (x.high > 0) positive.admit({0, x.low > 0 ? x.low : least, x.high});
  return select(gt(x, Number{0}), log(positive), Number{-50});
}

template <class Float>
auto Arithmetic<Float>::log1p(const Number& x) const -> Number {
  Number y = image_of([](Float v) { return std::log1p(v); }, x);
  if (x.low < -1 && x.high >= -1) y.admit(Float{-infinity});
  return allowing(ALLOWED(log1p), x, y);
}

template <class Float>
auto Arithmetic<Float>::expm1(const Number& x) const -> Number {
  return allowing(ALLOWED(expm1), x, image_of([](Float v) { return std::expm1(v); }, x));
}

template <class Float>
auto Arithmetic<Float>::floor(const Number& x) const -> Number {
  return image_of([](Float v) { return std::floor(v); }, x);
}

template <class Float>
auto Arithmetic<Float>::round(const Number& x) const -> Number {
  return image_of([](Float v) { return std::rint(v); }, x);
}

template <class Float>
auto Arithmetic<Float>::silu(const Number& x) const -> Number {
  Number y = mul(x, sigmoid(x));
  if (x.low == -infinity) y.admit(-Float{0});  // The limit, where the product is NaN.
  return y;
}

/// GELU is x times a gate that rises from 0 to 1. `usual` is what its textbook form gives, where
/// the gate is a sum that cancels. Far below zero that sum is exactly 0, and excuses nothing.
template <class Float>
template <class Gate>
auto Arithmetic<Float>::gated(const Number& x, const Gate& gate, Number usual) const -> Number {
  const Float value = x.value * gate(x.value);
  if (x.high < -10 && !x.is_always_nan()) {
    const Float least = std::isinf(x.high) ? 0 : 2 * x.high * gate(x.high);
    usual = {value, least - precision_.format.min_normal, 0, usual.may_be_nan};
  }
  usual.value = value;
  usual.admit(value);
  return usual;
}

template <class Float>
auto Arithmetic<Float>::gelu(const Number& x) const -> Number {
  constexpr Float root_half = std::numbers::sqrt2_v<Float> / 2;
  // A kernel may divide by the root of 2 instead.
  const Number sum = add(Number{1}, erf(div(x, input(2 * root_half))));
  return gated(
      x, [](Float v) { return std::erfc(-v * root_half) / 2; }, mul(mul(x, Number{0.5}), sum));
}

template <class Float>
auto Arithmetic<Float>::gelu_tanh(const Number& x) const -> Number {
  constexpr Float slope = std::numbers::sqrt2_v<Float> * std::numbers::inv_sqrtpi_v<Float>;
  constexpr auto cubic = static_cast<Float>(0.044715L);
  const Number inner = mul(input(slope), add(x, mul(input(cubic), mul(x, square(x)))));
  Number usual = mul(mul(x, Number{0.5}), add(Number{1}, tanh(inner)));
  usual.admit(mul(x, sigmoid(mul(inner, Number{2}))));
  const auto gate = [](Float v) {
    return 1 / (1 + std::exp(-2 * slope * (v + cubic * v * v * v)));
  };
  return gated(x, gate, usual);
}

template <class Float>
auto Arithmetic<Float>::is_finite(const Number& x) const -> Number {
  return image_of([](Float v) { return std::isfinite(v); }, x);
}

#undef ALLOWED

template class Arithmetic<double>;
template class Arithmetic<Real>;

template <class Float>
Bounded<Float> BoundedSum<Float>::total(const Arithmetic<Float>& arithmetic) const {
  return total(arithmetic, static_cast<double>(std::max<int64_t>(count_ - 1, 0)));
}

template <class Float>
Bounded<Float> BoundedSum<Float>::total(const Arithmetic<Float>& arithmetic,
                                        double roundings) const {
  auto sum = Bounded<Float>::exactly(value_);
  if (always_nan_) return sum;
  const FloatFormat& format = arithmetic.precision().format;
  const Float relative = roundings * format.roundoff * (1 + 0x1p-8);
  // Each end's error counts only the magnitudes that the terms have at that end.
  const auto end = [&](Float exact, Float own_side, Float direction) -> Float {
    if (!std::isfinite(exact)) return exact;
    const Float magnitude = 2 * own_side - direction * exact;
    const Float flushed = arithmetic.precision().flushes ? Float(count_) * format.min_normal : 0;
    return exact + direction * (relative * magnitude + flushed);
  };
  sum.admit(negative_ == 0 ? std::max<Float>(end(low_, 0, -1), 0) : end(low_, negative_, -1));
  sum.admit(positive_ == 0 ? std::min<Float>(end(high_, 0, 1), 0) : end(high_, positive_, 1));
  const bool overflows = positive_ * (1 + relative) > format.max;
  const bool overflows_below = negative_ * (1 + relative) > format.max;
  // An end that is certainly infinite cannot be pulled back by finite terms.
  if (overflows && high_ != -infinity) sum.admit(Float{infinity});
  if (overflows_below && low_ != infinity) sum.admit(Float{-infinity});
  sum.may_be_nan = sum.may_be_nan || may_be_nan_ || (overflows && overflows_below);
  return sum;
}

template class BoundedSum<double>;
template class BoundedSum<Real>;

}  // namespace assay::reference
