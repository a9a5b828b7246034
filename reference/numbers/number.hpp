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

/// How far a long sum's rounding error may stray, in standard deviations of a random walk. Honest
/// sums on an H100 stayed under 2.2, and seeded faults began at 35.
inline constexpr double deviations = 8;

constexpr int64_t floored_quotient(int64_t sum, int64_t count) {
  return sum / count - (sum % count < 0 ? 1 : 0);
}

struct FloatFormat {
  int precision;    ///< Significant bits.
  double roundoff;  ///< 2^-precision.
  double min_subnormal;
  double min_normal;
  double max;
};

[[noreturn]] void refuse_dtype(DType dtype, const char* expected);

/// Written out apart from assay/dtype.hpp's table, which the backends read.
constexpr FloatFormat format_of(DType dtype) {
  switch (dtype) {
    case DType::f16: return {11, 0x1p-11, 0x1p-24, 0x1p-14, 0x1.ffcp15};
    case DType::bf16: return {8, 0x1p-8, 0x1p-133, 0x1p-126, 0x1.fep127};
    case DType::f32: return {24, 0x1p-24, 0x1p-149, 0x1p-126, 0x1.fffffep127};
    case DType::f64: return {53, 0x1p-53, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023};
    default: refuse_dtype(dtype, "a float type");
  }
}

/// A 16-bit IEEE-style float with so many fraction bits.
template <int fraction_bits>
struct ShortFloat {
  using Stored = uint16_t;
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr uint64_t exponent_mask = uint64_t{2 * bias + 1} << fraction_bits;

  // Neither has a branch, so that loops over them become vector code.
  static double decode(uint16_t bits) {
    constexpr double quantum = std::bit_cast<double>(uint64_t{1024 - bias - fraction_bits} << 52);
    const uint64_t rest = bits & 0x7fffU;
    const uint64_t normal = (rest << (52 - fraction_bits)) + (uint64_t{1023 - bias} << 52);
    const double subnormal = (bits & 0x7fff) * quantum;
    const double finite = rest >> fraction_bits == 0 ? subnormal : std::bit_cast<double>(normal);
    const double special = rest == exponent_mask ? infinity : not_a_number;
    const double magnitude = rest >= exponent_mask ? special : finite;
    return std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | uint64_t{bits} >> 15 << 63);
  }

  /// One rounding, to nearest even.
  static uint16_t encode(double value) {
    constexpr double overflow = std::bit_cast<double>(uint64_t{1024 + bias} << 52);
    constexpr double min_normal = std::bit_cast<double>(uint64_t{1024 - bias} << 52);
    const double magnitude = std::abs(value) < overflow ? std::abs(value) : overflow;
    const uint64_t exponent =
        std::bit_cast<uint64_t>(magnitude > min_normal ? magnitude : min_normal) >> 52;
    // Added to a power of two whose last place is the short type's, the magnitude is rounded.
    const uint64_t anchor = (exponent + 52 - fraction_bits) << 52;
    const uint64_t places =
        std::bit_cast<uint64_t>(magnitude + std::bit_cast<double>(anchor)) - anchor;
    // The leading bit, and any carry out of the rounding, spill into the exponent field.
    const uint64_t rest = ((exponent - (1024 - bias)) << fraction_bits) + places;
    const uint64_t quiet = std::isnan(value) ? 1U << (fraction_bits - 1) : 0;
    return std::bit_cast<uint64_t>(value) >> 63 << 15 | rest | quiet;
  }
};
using Half = ShortFloat<10>;
using BrainFloat = ShortFloat<7>;

/// A type that the processor has. Encoding an integer rounds to nearest even, and saturates.
template <class Number>
struct Native {
  using Stored = Number;
  static double decode(Number number) { return static_cast<double>(number); }
  static Number encode(double value) {
    if constexpr (std::is_floating_point_v<Number>) {
      return static_cast<Number>(value);
    } else if constexpr (sizeof(Number) == 8) {
      return std::isnan(value) ? 0 : std::llrint(std::clamp<Real>(value, INT64_MIN, INT64_MAX));
    } else {
      constexpr double lowest = std::numeric_limits<Number>::min();
      constexpr double highest = std::numeric_limits<Number>::max();
      const double number = std::isnan(value) ? 0 : value;
      const double low = number < highest ? number : highest;
      // The last place of this sum is 1, so its low bits are the rounded number.
      return static_cast<Number>(std::bit_cast<uint64_t>((low > lowest ? low : lowest) + 0x1.8p52));
    }
  }
};

struct Truth : Native<uint8_t> {
  static uint8_t encode(double value) { return value != 0 ? 1 : 0; }
};

/// Calls `visit` with the type's encoding. With no `default`, a new type fails to compile here.
template <class Visit>
[[gnu::always_inline]] inline auto with_encoding(DType dtype, const Visit& visit) {
  switch (dtype) {
    case DType::f64: return visit(Native<double>{});
    case DType::f32: return visit(Native<float>{});
    case DType::f16: return visit(Half{});
    case DType::bf16: return visit(BrainFloat{});
    case DType::i64: return visit(Native<int64_t>{});
    case DType::i32: return visit(Native<int32_t>{});
    case DType::i16: return visit(Native<int16_t>{});
    case DType::i8: return visit(Native<int8_t>{});
    case DType::u8: return visit(Native<uint8_t>{});
    case DType::boolean: return visit(Truth{});
  }
  refuse_dtype(dtype, "a type that the reference knows");
}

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

/// The same for a float type, and faster.
inline double nearest_float(DType dtype, double value) {
  return with_encoding(dtype, [=](auto type) { return type.decode(type.encode(value)); });
}

/// The greatest power of two that is not above the magnitude of a normal number.
inline double binade_of(double value) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(std::abs(value)) >> 52 << 52);
}

/// The distance from a finite value of a float type to the next one above or below.
inline double gap_beside(DType dtype, double value, bool above) {
  const FloatFormat format = format_of(dtype);
  double binade = binade_of(value);
  if (binade == std::abs(value) && above == (value < 0)) binade /= 2;
  return std::max(binade * (2 * format.roundoff), format.min_subnormal);
}

inline bool is_power_of_two(double value) {
  return std::isnormal(value) && std::bit_cast<uint64_t>(value) << 12 == 0;
}

}  // namespace assay::reference
