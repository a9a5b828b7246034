#include "harness/import/spec_values.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace assay::importer {
namespace {

std::string real_text(double value) {
  if (std::isnan(value)) return ".nan";
  if (std::isinf(value)) return value < 0 ? "-.inf" : ".inf";
  return to_string(value);
}

/// A spec is read through double, which changes a few floats' shortest digits.
std::string single_text(float value) {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.begin(), digits.end(), value).ptr;
  double read = 0;
  std::from_chars(digits.data(), end, read);
  return real_text(static_cast<float>(read) == value ? read : value);
}

std::string attribute_text(const Attribute& attribute) {
  if (const auto* text = std::get_if<std::string>(&attribute)) return quoted_text(*text);
  if (const auto* real = std::get_if<double>(&attribute)) return real_text(*real);
  const auto* pairs = std::get_if<IntPairs>(&attribute);
  if (pairs == nullptr) return describe(attribute);
  std::vector<Dims> lists;
  for (const auto& [before, after] : *pairs) lists.push_back({before, after});
  return concat("[", join(lists), "]");
}

}  // namespace

std::string quoted_text(const std::string& text) {
  std::string result = "'";
  for (const char letter : text) result.append(letter == '\'' ? 2 : 1, letter);
  return result + "'";
}

std::string values_text(const Array& values) {
  std::vector<std::string> items;
  for (int64_t index = 0; index < values.size(); ++index) {
    items.push_back(!is_float(values.dtype())      ? concat(values.integer(index))
                    : values.dtype() == DType::f64 ? real_text(values.real(index))
                                                   : single_text(values.real(index)));
  }
  return concat("[", join(items), "]");
}

std::string attributes_text(const Attributes& attributes) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : attributes)
    entries.push_back(name + ": " + attribute_text(value));
  return concat("{", join(entries), "}");
}

}  // namespace assay::importer
