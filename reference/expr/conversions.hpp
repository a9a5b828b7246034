// Integer arithmetic and changes of type, on numbers that a near tie may have left uncertain.
#pragma once

#include <array>

#include "reference/bounds/scalar_functions.hpp"

namespace assay::reference {

template <class Float>
Bounded<Float> any_value_of(DType dtype, Float value) {
  const auto [lowest, highest] = integer_range(dtype);
  return {value, static_cast<Float>(lowest), static_cast<Float>(highest)};
}

/// The low bits of a whole number, as `dtype` holds them.
template <class Float>
Bounded<Float> wrapped(DType dtype, const Bounded<Float>& x) {
  const auto value = static_cast<Float>(wrap_to(dtype, static_cast<int64_t>(x.value)));
  const Bounded<Float> moved{value, value - (x.value - x.low), value + (x.high - x.value)};
  const Bounded<Float> all = any_value_of(dtype, value);
  return all.low <= moved.low && moved.high <= all.high ? moved : all;
}

/// Of arguments of the integer type `type`. A function of one has it as both.
template <class Float>
Bounded<Float> apply_to_integers(const ScalarFunction& function, DType type,
                                 const Bounded<Float>& a, const Bounded<Float>& b) {
  const auto exact = [&](Float first, Float last) {
    const std::array whole{static_cast<int64_t>(first), static_cast<int64_t>(last)};
    return function.on_integers(whole.data());
  };
  Bounded<Float> result{static_cast<Float>(wrap_to(type, exact(a.value, b.value)))};
  if (a.low == a.high && b.low == b.high) return result;

  // Each function has its extremes at the ends, around zero, or where its arguments meet.
  const std::array<Float, 7> turning_points{a.low, a.high, b.low, b.high, -1, 0, 1};
  const Bounded<Float> all = any_value_of(type, result.value);
  const Float reach_a = std::max(-a.low, a.high);
  const Float reach_b = std::max(-b.low, b.high);
  const bool multiplies = function.name == "mul" || function.name == "square";
  if ((multiplies ? reach_a * reach_b : reach_a + reach_b) >= all.high) return all;
  for (const Float first : turning_points) {
    for (const Float last : turning_points) {
      result.admit(static_cast<Float>(
          exact(std::clamp(first, a.low, a.high), std::clamp(last, b.low, b.high))));
    }
  }
  return result;
}

/// See expr::Kind::cast.
template <class Float>
Bounded<Float> converted(const Arithmetic<Float>& arithmetic, DType dtype,
                         const Bounded<Float>& x) {
  if (dtype == DType::boolean) return arithmetic.ne(x, Bounded<Float>{0});
  const auto stored = [&](Real value) {
    return static_cast<Float>(
        round_to(dtype, is_float(dtype) ? saturated(dtype, value) : std::trunc(value) + 0));
  };
  auto result = Bounded<Float>::exactly(stored(x.value));
  if (x.may_be_nan) result.admit(stored(not_a_number));
  if (x.is_always_nan()) return result;
  for (const Float end : {x.low, x.high}) {
    result.admit(stored(end));
    // A shorter float may be reached through f32.
    if (is_float(dtype) && size_of(dtype) <= 2) result.admit(stored(round_to(DType::f32, end)));
  }
  return is_float(dtype) && arithmetic.precision().flushes ? arithmetic.widened(result, 0, 0)
                                                           : result;
}

}  // namespace assay::reference
