#include "assay/dtype.hpp"

#include <map>

#include "assay/error.hpp"

namespace assay {

const DTypeFacts& facts_of(DType dtype) {
  const auto* found = std::ranges::find(dtype_table, dtype, &DTypeFacts::dtype);
  if (found == dtype_table.end()) fail(Status::unsupported, "unknown dtype ", dtype);
  return *found;
}

IntegerRange integer_range(DType dtype) {
  if (is_float(dtype)) fail(Status::internal_error, dtype, " is no integer type");
  if (dtype == DType::boolean) return {0, 1};
  const int64_t half = INT64_MAX >> (64 - facts_of(dtype).bits);
  return is_of_kind(dtype, DTypeKind::signed_integer) ? IntegerRange{-half - 1, half}
                                                      : IntegerRange{0, 2 * half + 1};
}

uint64_t infinity_bits(DType dtype) {
  const DTypeFacts& facts = facts_of(dtype);
  if (!facts.has_infinity) fail(Status::unsupported, dtype, " has no infinity");
  return ((uint64_t{1} << facts.exponent_bits) - 1) << facts.fraction_bits;
}

std::string to_string(DType dtype) {
  const auto* found = std::ranges::find(dtype_table, dtype, &DTypeFacts::dtype);
  if (found != dtype_table.end()) return std::string(found->name);
  const auto word = static_cast<AssayDType>(dtype);
  return concat("(code ", word & 0xff, ", bits ", word >> 8 & 0xff, ", lanes ", word >> 16, ")");
}

std::optional<DType> parse_dtype(std::string_view name) {
  static const std::map<std::string, DType> synonyms = {
      {"fp64", DType::f64},          {"float64", DType::f64}, {"double", DType::f64},
      {"fp32", DType::f32},          {"float32", DType::f32}, {"float", DType::f32},
      {"fp16", DType::f16},          {"float16", DType::f16}, {"half", DType::f16},
      {"int64", DType::i64},         {"int32", DType::i32},   {"int16", DType::i16},
      {"int8", DType::i8},           {"uint8", DType::u8},    {"bfloat16", DType::bf16},
      {"int4", DType::i4},           {"uint4", DType::u4},    {"float8_e4m3fn", DType::f8e4m3},
      {"float8_e5m2", DType::f8e5m2}};
  const std::string lower = lowercase(name);
  for (const DType dtype : all_dtypes) {
    if (lower == to_string(dtype)) return dtype;
  }
  const auto found = synonyms.find(lower);
  if (found == synonyms.end()) return std::nullopt;
  return found->second;
}

}  // namespace assay
