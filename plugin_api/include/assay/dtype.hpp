// Element types.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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
};

inline constexpr std::array all_dtypes = {DType::f64, DType::f32,    DType::f16, DType::bf16,
                                          DType::i64, DType::i32,    DType::i16, DType::i8,
                                          DType::u8,  DType::boolean};

/// In bytes.
constexpr int64_t size_of(DType dtype) { return (static_cast<AssayDType>(dtype) >> 8 & 0xff) / 8; }

constexpr bool is_float(DType dtype) {
  return dtype == DType::f64 || dtype == DType::f32 || dtype == DType::f16 || dtype == DType::bf16;
}
constexpr bool is_integer(DType dtype) { return !is_float(dtype) && dtype != DType::boolean; }
constexpr bool is_byte_integer(DType dtype) { return dtype == DType::i8 || dtype == DType::u8; }

struct IntegerRange {
  int64_t lowest;
  int64_t highest;
};
/// Of an integer type or bool.
IntegerRange integer_range(DType dtype);

std::string to_string(DType dtype);
/// Takes any case, and other libraries' names such as "float16" and "half".
std::optional<DType> parse_dtype(std::string_view name);

}  // namespace assay
