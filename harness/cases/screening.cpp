// yaml-cpp may hold every token of a bracketed value, at some 200 bytes each, before it reports the
// first. So the limits are tried here on counts that need no parser, and exactly on the nodes
// later.
#include "harness/cases/screening.hpp"

#include "harness/cases/limits.hpp"
#include "harness/cases/source.hpp"

namespace assay::harness {
namespace {

/// Far more than the limit on nesting, since a bracket in an unquoted string counts here too.
constexpr size_t max_open_brackets = 10'000;

/// Where a comment, or a quoted string on one line, that starts at `at` ends; else `at`.
size_t end_of_free_text(std::string_view text, size_t at) {
  if (at > 0 && std::string_view(" \t\n[{,:").find(text[at - 1]) == std::string_view::npos) {
    return at;
  }
  size_t end = at + 1;
  for (; text[end] != '\n' && (text[at] == '#' || text[end] != text[at]); ++end) {
    if (text[at] == '"' && text[end] == '\\' && text[end + 1] != '\n') ++end;
  }
  return end;
}

}  // namespace

void screen_yaml(std::string_view text, const std::string& file) {
  std::string brackets;
  size_t too_deep_at = 0;
  int64_t values = 0;
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    switch (text[at]) {
      case '#':
      case '"':
      case '\'': at = end_of_free_text(text, at); break;
      case '[':
      case '{':
        if (brackets.size() == max_node_depth) too_deep_at = at;
        brackets += text[at];
        if (brackets.size() <= max_open_brackets) break;
        reject(position_in(text, too_deep_at, file), "this is nested more than ", max_node_depth,
               " levels deep");
      case ']':
      case '}':
        if (!brackets.empty()) brackets.pop_back();
        break;
      case ',': values += brackets.ends_with('[') ? 1 : 0; break;
      case ':':
      case '-': values += text[at + 1] == ' ' || text[at + 1] == '\n' ? 1 : 0; break;
      case '\xc2':
        if (text[at + 1] != '\xa0') break;
        reject(position_in(text, at, file), "this is a no-break space; expected a plain one");
      default: break;
    }
    if (values > max_spec_values) {
      reject(position_in(text, at, file), "the file has more than ", max_spec_values,
             " values; split it, or put data in .npy files");
    }
  }
}

}  // namespace assay::harness
