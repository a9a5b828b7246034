#include "harness/record/units.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <initializer_list>

#include "assay/text.hpp"

namespace assay::harness {
namespace {

/// Three digits or more, in the largest unit that leaves the value at 1 or above.
std::string in_units(double value, double step, std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; value >= step && unit + 1 != units.end(); ++unit) value /= step;
  return fmt::format("{:.{}f} {}", value, value < 10 ? 2 : value < 100 ? 1 : 0, *unit);
}

}  // namespace

std::string format_bytes(uint64_t bytes) {
  if (bytes < 1024) return concat(bytes, " bytes");
  return in_units(static_cast<double>(bytes) / 1024, 1024, {"KiB", "MiB", "GiB", "TiB", "PiB"});
}

std::string format_seconds(double seconds) {
  return in_units(seconds * 1e6, 1000, {"us", "ms", "s"});
}

std::string format_rate(double per_second) {
  return in_units(per_second / 1e6, 1000, {"M", "G", "T", "P"});
}

std::string counted(size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::optional<uint64_t> parse_bytes(std::string_view text) {
  double count = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(stop - text.data());
  if (text.starts_with(' ')) text.remove_prefix(1);

  const std::string unit = lowercase(text);
  if (!unit.empty() && unit != "b") {
    const size_t power = std::string_view("kmgt").find(unit.front());
    const std::string ending = unit.substr(1);
    if (power == std::string_view::npos || (!ending.empty() && ending != "b" && ending != "ib")) {
      return std::nullopt;
    }
    count *= std::pow(ending == "b" ? 1000 : 1024, power + 1);
  }
  if (!(count >= 0 && count < 0x1p64)) return std::nullopt;
  return static_cast<uint64_t>(count);
}

}  // namespace assay::harness
