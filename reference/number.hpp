// Float formats, and conversions to them that share nothing with any backend.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "assay/dtype.hpp"

namespace assay::reference {

/// Holds every value of every dtype, i64 included.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64, "f64 results are checked in long double");

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct FloatFormat {
  int precision;    ///< Significant bits.
  double roundoff;  ///< 2^-precision.
  double min_subnormal;
  double min_normal;
  double max;
};

constexpr FloatFormat format_of(DType dtype) {
  switch (dtype) {
    case DType::f16: return {11, 0x1p-11, 0x1p-24, 0x1p-14, 0x1.ffcp15};
    case DType::bf16: return {8, 0x1p-8, 0x1p-133, 0x1p-126, 0x1.fep127};
    case DType::f32: return {24, 0x1p-24, 0x1p-149, 0x1p-126, 0x1.fffffep127};
    default: return {53, 0x1p-53, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023};
  }
}

/// A 16-bit IEEE-style float with so many fraction bits.
template <int fraction_bits>
struct ShortFloat {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr uint64_t exponent_mask = uint64_t{2 * bias + 1} << fraction_bits;

  static double decode(uint16_t bits) {
    constexpr double rebias = std::bit_cast<double>(uint64_t{2046 - bias} << 52);
    constexpr double quantum = std::bit_cast<double>(uint64_t{1024 - bias - fraction_bits} << 52);
    const uint64_t rest = bits & 0x7fffU;
    double magnitude = 0;
    if (rest >= exponent_mask) {
      magnitude = rest == exponent_mask ? infinity : not_a_number;
    } else if (rest >> fraction_bits == 0) {
      magnitude = static_cast<double>(rest) * quantum;
    } else {
      magnitude = std::bit_cast<double>(rest << (52 - fraction_bits)) * rebias;
    }
    return std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | uint64_t{bits} >> 15 << 63);
  }

  /// One rounding, to nearest even.
  static uint16_t encode(double value) {
    const auto bits = std::bit_cast<uint64_t>(value);
    const uint64_t sign = bits >> 63 << 15;
    const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
    if (std::isnan(value)) return sign | exponent_mask | 1U << (fraction_bits - 1);
    if (exponent > bias) return sign | exponent_mask;
    const int dropped = 52 - fraction_bits + std::max(0, 1 - bias - exponent);
    if (dropped > 53) return sign;
    const uint64_t significand = bits << 12 >> 12 | uint64_t{1} << 52;
    const uint64_t nudge = (uint64_t{1} << (dropped - 1)) - 1 + (significand >> dropped & 1);
    // The leading bit, and any carry out of the rounding, spill into the exponent field.
    const uint64_t field = std::max(exponent + bias - 1, 0);
    return sign | ((field << fraction_bits) + ((significand + nudge) >> dropped));
  }
};
using Half = ShortFloat<10>;
using BrainFloat = ShortFloat<7>;

/// The nearest double, or if that is inexact the odd neighbour: rounding this again to a short
/// type gives what one rounding would have.
inline double round_to_odd(Real value) {
  const auto nearest = static_cast<double>(value);
  if (nearest == value || !std::isfinite(nearest)) return nearest;
  const auto bits = std::bit_cast<uint64_t>(nearest);
  if ((bits & 1) != 0) return nearest;
  return std::bit_cast<double>(std::abs(value) > std::abs(nearest) ? bits + 1 : bits - 1);
}

/// To nearest even. Floats overflow to infinity; integers saturate, and take NaN as 0.
Real round_to(DType dtype, Real value);

/// The distance from a finite value of a float type to the next one above or below.
double gap_beside(DType dtype, double value, bool above);

inline bool is_power_of_two(double value) {
  return std::isnormal(value) && std::bit_cast<uint64_t>(value) << 12 == 0;
}

}  // namespace assay::reference
