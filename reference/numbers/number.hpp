// Float formats, and conversions to them that share nothing with any backend.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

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
  bool has_infinity = true;
};

[[noreturn]] void refuse_dtype(DType dtype, const char* expected);

/// Written out apart from assay/dtype.hpp's table, which the backends read.
constexpr FloatFormat format_of(DType dtype) {
  switch (dtype) {
    case DType::f8e4m3: return {4, 0x1p-4, 0x1p-9, 0x1p-6, 448, false};
    case DType::f8e5m2: return {3, 0x1p-3, 0x1p-16, 0x1p-14, 57344};
    case DType::f16: return {11, 0x1p-11, 0x1p-24, 0x1p-14, 0x1.ffcp15};
    case DType::bf16: return {8, 0x1p-8, 0x1p-133, 0x1p-126, 0x1.fep127};
    case DType::f32: return {24, 0x1p-24, 0x1p-149, 0x1p-126, 0x1.fffffep127};
    case DType::f64: return {53, 0x1p-53, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023};
    default: refuse_dtype(dtype, "a float type");
  }
}

/// A float of 16 bits or fewer. One without infinities has numbers under its top exponent too, and
/// only all ones is NaN.
template <DType dtype>
struct ShortFloat {
  using Stored = std::conditional_t<size_of(dtype) == 2, uint16_t, uint8_t>;
  static constexpr FloatFormat format = format_of(dtype);
  static constexpr int sign_place = bits_of(dtype) - 1;
  static constexpr int fraction_bits = format.precision - 1;
  static constexpr int bias = (1 << (sign_place - fraction_bits - 1)) - 1;
  static constexpr int all_ones = (1 << sign_place) - 1;
  static constexpr uint64_t first_special =
      format.has_infinity ? all_ones >> fraction_bits << fraction_bits : all_ones;

  // Neither has a branch, so that loops over them become vector code.
  static double decode(Stored bits) {
    const uint64_t rest = bits & all_ones;
    const uint64_t normal = (rest << (52 - fraction_bits)) + (uint64_t{1023 - bias} << 52);
    const double subnormal = (bits & all_ones) * format.min_subnormal;
    const double finite = rest >> fraction_bits == 0 ? subnormal : std::bit_cast<double>(normal);
    const double special = format.has_infinity && rest == first_special ? infinity : not_a_number;
    const double magnitude = rest >= first_special ? special : finite;
    const uint64_t sign = uint64_t{bits} >> sign_place << 63;
    return std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) | sign);
  }

  /// One rounding, as `round_to` does it.
  static Stored encode(double value) {
    constexpr double overflow = std::bit_cast<double>(uint64_t{1024 + bias} << 52);
    const bool saturates = sign_place < 8 && (!format.has_infinity || std::abs(value) < infinity);
    const double limit = saturates ? format.max : overflow;
    const double magnitude = std::abs(value) < limit ? std::abs(value) : limit;
    const double normal = magnitude > format.min_normal ? magnitude : format.min_normal;
    const uint64_t exponent = std::bit_cast<uint64_t>(normal) >> 52;
    // Added to a power of two whose last place is the short type's, the magnitude is rounded.
    const uint64_t anchor = (exponent + 52 - fraction_bits) << 52;
    const uint64_t places =
        std::bit_cast<uint64_t>(magnitude + std::bit_cast<double>(anchor)) - anchor;
    // The leading bit, and any carry out of the rounding, spill into the exponent field.
    const uint64_t rest = ((exponent - (1024 - bias)) << fraction_bits) + places;
    const uint64_t quiet = std::isnan(value) ? first_special | 1U << (fraction_bits - 1) : 0;
    return std::bit_cast<uint64_t>(value) >> 63 << sign_place | rest | quiet;
  }
};
using Half = ShortFloat<DType::f16>;
using BrainFloat = ShortFloat<DType::bf16>;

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

/// Four bits in the low half of a byte of their own.
template <bool is_signed>
struct Nibble {
  using Stored = uint8_t;
  static constexpr int lowest = is_signed ? -8 : 0;
  static double decode(uint8_t bits) { return ((bits - lowest) & 15) + lowest; }
  static uint8_t encode(double value) {
    return std::clamp<int>(Native<int8_t>::encode(value), lowest, lowest + 15) & 15;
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
    case DType::f8e4m3: return visit(ShortFloat<DType::f8e4m3>{});
    case DType::f8e5m2: return visit(ShortFloat<DType::f8e5m2>{});
    case DType::i64: return visit(Native<int64_t>{});
    case DType::i32: return visit(Native<int32_t>{});
    case DType::i16: return visit(Native<int16_t>{});
    case DType::i8: return visit(Native<int8_t>{});
    case DType::u8: return visit(Native<uint8_t>{});
    case DType::i4: return visit(Nibble<true>{});
    case DType::u4: return visit(Nibble<false>{});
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

/// To nearest even. Floats of 16 bits or more overflow to infinity. The other types saturate, but
/// an infinity stays one in f8e5m2. Integers take NaN as 0.
Real round_to(DType dtype, Real value);

/// What an op stores for a result, before rounding: in an 8-bit float even an infinity saturates.
template <class Float>
Float saturated(DType dtype, Float value) {
  if (!is_fp8(dtype)) return value;
  const Float max = format_of(dtype).max;
  return value > max ? max : value < -max ? -max : value;
}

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
