#include "assay/dtype.hpp"

#include <map>

#include "assay/text.hpp"

namespace assay {

IntegerRange integer_range(DType dtype) {
  if (dtype == DType::boolean) return {0, 1};
  if (dtype == DType::u8) return {0, UINT8_MAX};
  const int64_t highest = INT64_MAX >> (64 - 8 * size_of(dtype));
  return {-highest - 1, highest};
}

std::string to_string(DType dtype) {
  switch (dtype) {
    case DType::f64: return "f64";
    case DType::f32: return "f32";
    case DType::f16: return "f16";
    case DType::bf16: return "bf16";
    case DType::i64: return "i64";
    case DType::i32: return "i32";
    case DType::i16: return "i16";
    case DType::i8: return "i8";
    case DType::u8: return "u8";
    case DType::boolean: return "bool";
  }
  const auto word = static_cast<AssayDType>(dtype);
  return concat("(code ", word & 0xff, ", bits ", word >> 8 & 0xff, ", lanes ", word >> 16, ")");
}

std::optional<DType> parse_dtype(std::string_view name) {
  static const std::map<std::string, DType> synonyms = {
      {"fp64", DType::f64},  {"float64", DType::f64}, {"double", DType::f64},
      {"fp32", DType::f32},  {"float32", DType::f32}, {"float", DType::f32},
      {"fp16", DType::f16},  {"float16", DType::f16}, {"half", DType::f16},
      {"int64", DType::i64}, {"int32", DType::i32},   {"int16", DType::i16},
      {"int8", DType::i8},   {"uint8", DType::u8},    {"bfloat16", DType::bf16}};
  const std::string lower = lowercase(name);
  for (const DType dtype : all_dtypes) {
    if (lower == to_string(dtype)) return dtype;
  }
  const auto found = synonyms.find(lower);
  if (found == synonyms.end()) return std::nullopt;
  return found->second;
}

}  // namespace assay
