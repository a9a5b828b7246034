// Building blocks of messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace assay {

/// The shortest text that reads back as `value`.
std::string to_string(double value);
/// As in "[2, 3]".
std::string to_string(const std::vector<int64_t>& values);

namespace detail {
template <class Part>
void append(std::string& text, const Part& part) {
  if constexpr (std::is_convertible_v<const Part&, std::string_view>) {
    text += std::string_view(part);
  } else if constexpr (std::is_integral_v<Part>) {
    text += std::to_string(part);
  } else {
    text += to_string(part);
  }
}
}  // namespace detail

/// Joins strings, numbers, and anything with a `to_string` in its namespace.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (detail::append(text, parts), ...);
  return text;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator = ", ") {
  std::string text;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) text += separator;
    detail::append(text, part);
    first = false;
  }
  return text;
}

std::string lowercase(std::string_view text);

/// "unknown <what> 'name'", with the nearest known name if it looks like a typo, and the choices.
std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known);

/// Whether a JSON text has over 100 levels. The JSON library copies and prints by recursion, and
/// each level takes it far more memory than its one byte.
bool nests_too_deeply(std::string_view json);

/// FNV-1a: the same on every platform and in every release.
uint64_t stable_hash(std::string_view text);
/// Sixteen hexadecimal digits.
std::string hex(uint64_t value);

}  // namespace assay
