#include "harness/cli/option_values.hpp"

#include <charconv>
#include <cmath>
#include <sstream>

#include "harness/report/units.hpp"

namespace assay::cli {
namespace {

template <class Number>
bool parse_whole(std::string_view text, Number& value) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end;
}

[[noreturn]] void refuse_value(std::string_view option, const std::string& text,
                               std::string_view expected) {
  fail(Status::invalid_argument, option, " is '", text, "'; expected ", expected);
}

}  // namespace

uint64_t parse_seed(const std::string& text) {
  uint64_t seed = 0;
  if (!parse_whole(text, seed)) refuse_value("--seed", text, "an integer from 0 to 2^64 - 1");
  return seed;
}

uint64_t parse_count(std::string_view option, const std::string& text, int64_t least) {
  int64_t count = 0;
  if (!parse_whole(text, count) || count < least) {
    refuse_value(option, text, concat("an integer from ", least, " to 2^63 - 1"));
  }
  return count;
}

double parse_seconds(std::string_view option, const std::string& text) {
  double seconds = 0;
  if (!parse_whole(text, seconds) || !std::isfinite(seconds) || seconds <= 0) {
    refuse_value(option, text, "a positive number of seconds");
  }
  return seconds;
}

uint64_t parse_workspace_limit(const std::string& text) {
  const auto bytes = harness::parse_bytes(text);
  if (!bytes) refuse_value("--workspace-limit", text, "a size such as 0, 4096 or 64MiB");
  return *bytes;
}

Knobs parse_knobs(const std::string& text) {
  Knobs knobs;
  std::istringstream settings(text);
  for (std::string setting; std::getline(settings, setting, ',');) {
    const size_t equals = setting.find('=');
    int64_t value = 0;
    if (equals == 0 || equals == std::string::npos ||
        !parse_whole(setting.substr(equals + 1), value) ||
        !knobs.emplace(setting.substr(0, equals), value).second) {
      refuse_value("--knobs", text, "distinct names with integers, as in split=2,tile_m=128");
    }
  }
  return knobs;
}

void parse_shard(const std::string& text, harness::Selection& selection) {
  const size_t slash = text.find('/');
  if (slash == std::string::npos || !parse_whole(text.substr(0, slash), selection.shard) ||
      !parse_whole(text.substr(slash + 1), selection.shard_count) || selection.shard < 1 ||
      selection.shard > selection.shard_count) {
    refuse_value("--shard", text, "I/N with I from 1 to N, as in 2/4");
  }
}

}  // namespace assay::cli
