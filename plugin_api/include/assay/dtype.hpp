// Element types, and the one table of what is known of each.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "assay/plugin.h"

namespace assay {

enum class DType : AssayDType {
  f64 = ASSAY_F64,
  f32 = ASSAY_F32,
  f16 = ASSAY_F16,
  bf16 = ASSAY_BF16,
  i64 = ASSAY_I64,
  i32 = ASSAY_I32,
  i16 = ASSAY_I16,
  i8 = ASSAY_I8,
  u8 = ASSAY_U8,
  boolean = ASSAY_BOOL,
  f8e4m3 = ASSAY_F8E4M3,
  f8e5m2 = ASSAY_F8E5M2,
  i4 = ASSAY_I4,
  u4 = ASSAY_U4,
};

enum class DTypeKind { floating, signed_integer, unsigned_integer, boolean };

struct DTypeFacts {
  DType dtype;
  std::string_view name;
  DTypeKind kind;
  int bits;
  int exponent_bits = 0;
  int fraction_bits = 0;  ///< Stored ones: the leading 1 is not among them.
  bool has_infinity = false;
  bool has_nan = false;
};

inline constexpr auto dtype_table = std::to_array<DTypeFacts>({
    {DType::f64, "f64", DTypeKind::floating, 64, 11, 52, true, true},
    {DType::f32, "f32", DTypeKind::floating, 32, 8, 23, true, true},
    {DType::f16, "f16", DTypeKind::floating, 16, 5, 10, true, true},
    {DType::bf16, "bf16", DTypeKind::floating, 16, 8, 7, true, true},
    {DType::f8e4m3, "f8e4m3", DTypeKind::floating, 8, 4, 3, false, true},
    {DType::f8e5m2, "f8e5m2", DTypeKind::floating, 8, 5, 2, true, true},
    {DType::i64, "i64", DTypeKind::signed_integer, 64},
    {DType::i32, "i32", DTypeKind::signed_integer, 32},
    {DType::i16, "i16", DTypeKind::signed_integer, 16},
    {DType::i8, "i8", DTypeKind::signed_integer, 8},
    {DType::u8, "u8", DTypeKind::unsigned_integer, 8},
    {DType::i4, "i4", DTypeKind::signed_integer, 4},
    {DType::u4, "u4", DTypeKind::unsigned_integer, 4},
    {DType::boolean, "bool", DTypeKind::boolean, 8},
});

inline constexpr auto all_dtypes =
    std::apply([](const auto&... facts) { return std::array{facts.dtype...}; }, dtype_table);

/// Throws Status::unsupported for a word from the ABI that is none of these types.
const DTypeFacts& facts_of(DType dtype);

constexpr int bits_of(DType dtype) { return static_cast<AssayDType>(dtype) >> 8 & 0xff; }
/// Whether elements share bytes. The first of a byte is in its low bits.
constexpr bool is_packed(DType dtype) { return bits_of(dtype) < 8; }
/// The bytes that one element touches, and so its least alignment. For several, use `bytes_for`.
constexpr int64_t size_of(DType dtype) { return (bits_of(dtype) + 7) / 8; }
/// The bytes that `count` elements in a row touch, from the start of a byte.
constexpr int64_t bytes_for(DType dtype, int64_t count) {
  return is_packed(dtype) ? (count * bits_of(dtype) + 7) / 8 : count * size_of(dtype);
}
/// Whether the element at `offset` starts a byte, so that a tensor can be bound there.
constexpr bool starts_byte(DType dtype, int64_t offset) {
  return offset % 8 * bits_of(dtype) % 8 == 0;
}

/// Folds to a few comparisons, for the loops that ask it of each element.
constexpr bool is_of_kind(DType dtype, DTypeKind kind) {
  return std::apply(
      [=](auto... type) { return ((type.kind == kind && type.dtype == dtype) || ...); },
      dtype_table);
}
constexpr bool is_float(DType dtype) { return is_of_kind(dtype, DTypeKind::floating); }
constexpr bool is_integer(DType dtype) {
  return is_of_kind(dtype, DTypeKind::signed_integer) ||
         is_of_kind(dtype, DTypeKind::unsigned_integer);
}
constexpr bool is_byte_integer(DType dtype) { return dtype == DType::i8 || dtype == DType::u8; }
constexpr bool is_fp8(DType dtype) { return is_float(dtype) && bits_of(dtype) == 8; }
/// The types for storage alone, which an op takes only if it says so.
constexpr bool is_narrow(DType dtype) { return is_fp8(dtype) || is_packed(dtype); }

struct IntegerRange {
  int64_t lowest;
  int64_t highest;
};
/// Of an integer type or bool.
IntegerRange integer_range(DType dtype);

/// The bits of a float type's positive infinity. Refuses a type that has none.
uint64_t infinity_bits(DType dtype);

std::string to_string(DType dtype);
/// Takes any case, and other libraries' names such as "float16" and "half".
std::optional<DType> parse_dtype(std::string_view name);

}  // namespace assay
