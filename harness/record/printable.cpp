#include "harness/record/printable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

#include "assay/text.hpp"

namespace assay::harness {
namespace {

/// The length of the character that `text` starts with; 0 for a control character, invalid UTF-8
/// or what XML cannot hold.
size_t printable_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first < 0x80) return first >= ' ' && first != 0x7f ? 1 : 0;
  const size_t length = std::countl_one(first);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = first & (0x7fU >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if (std::countl_one(byte) != 1) return 0;
    code = code << 6 | (byte & 0x3fU);
  }
  // Below these lie overlong forms, and for two bytes the second set of control characters.
  constexpr std::array<char32_t, 5> least{0, 0, 0xa0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  const bool is_character = code <= 0x10ffff && !is_surrogate && code != 0xfffe && code != 0xffff;
  return code >= least.at(length) && is_character ? length : 0;
}

/// Has the shell make the bytes that would not survive a terminal, JSON or XML.
std::string printf_word(std::string_view word) {
  std::string format;
  for (const unsigned char byte : word) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == ' ';
    format += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return concat("\"$(printf '", format, "')\"");
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const size_t length = text[0] == '\n' || text[0] == '\t' ? 1 : printable_length(text);
    if (length == 0) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    shown += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return shown;
}

std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    switch (letter) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\n': escaped += "&#10;"; break;
      case '\t': escaped += "&#9;"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

std::string shell_quote(const std::string& word) {
  const auto is_safe = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+./:,=@").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return word;
  // A substitution would drop a last line feed.
  const bool is_one_line = word.find('\n') == std::string::npos;
  if (!word.ends_with('\n') && (!is_one_line || printable(word) != word)) return printf_word(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string indented(std::string_view text) {
  std::string lines = "    ";
  for (const char letter : text) lines += letter == '\n' ? "\n    " : std::string(1, letter);
  return lines + "\n";
}

}  // namespace assay::harness
