#include "assay/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace assay {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

std::string nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string typed = lowercase(name.substr(0, 64));
  std::string nearest;
  size_t least = std::min<size_t>(typed.size(), 2 + typed.size() / 4);
  for (const std::string& candidate : known) {
    const bool extends = std::min(typed.size(), candidate.size()) >= 3 &&
                         (typed.starts_with(candidate) || candidate.starts_with(typed));
    const size_t distance = std::min(edit_distance(typed, candidate), extends ? 2 : SIZE_MAX);
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace

std::string to_string(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string to_string(const std::vector<int64_t>& values) { return "[" + join(values) + "]"; }

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known) {
  std::string message = concat("unknown ", what, " '", name, "'");
  if (const std::string nearest = nearest_name(name, known); !nearest.empty()) {
    message += concat(" (did you mean '", nearest, "'?)");
  }
  return message + (known.empty() ? "; expected none" : "; expected one of: " + join(known));
}

bool nests_too_deeply(std::string_view json) {
  constexpr int64_t most_levels = 100;
  int64_t depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < json.size() && depth <= most_levels; ++at) {
    const char letter = json[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (!in_string && (letter == '[' || letter == '{')) ++depth;
    if (!in_string && (letter == ']' || letter == '}')) --depth;
  }
  return depth > most_levels;
}

uint64_t stable_hash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

std::string hex(uint64_t value) {
  std::string digits(16, '0');
  for (size_t i = digits.size(); i-- > 0; value >>= 4) digits[i] = "0123456789abcdef"[value & 15];
  return digits;
}

}  // namespace assay
