// The figures of a timed result, as the console and the page both show them.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "harness/record/run.hpp"
#include "harness/record/units.hpp"

namespace assay::harness {

struct TimingColumn {
  const char* heading;
  size_t width;  ///< On the console.
  const char* meaning;
  std::optional<double> Timing::*value;
  std::string (*format)(double);

  std::string text_of(const Timing& timing) const {
    const std::optional<double>& figure = timing.*value;
    // An op that only moves data has no rate of operations.
    if (!figure || (*figure <= 0 && format == format_rate)) return "-";
    if (value != &Timing::baseline_ratio) return format(*figure);
    return format(*figure) + (timing.peer_left_out ? "*" : "") + (timing.failed_peer ? "!" : "");
  }
};

/// What the marks after the run's ratios mean.
inline std::vector<const char*> peer_footnotes(const RunRecord& run) {
  const auto any_has = [&](std::optional<std::string> Timing::*mark) {
    return std::ranges::any_of(
        run.results, [&](const Result& result) { return (result.timing.*mark).has_value(); });
  };
  std::vector<const char*> notes;
  if (any_has(&Timing::peer_left_out)) {
    notes.push_back(
        "* The peer ran without some of its kernels, which have known faults and may be faster");
  }
  if (any_has(&Timing::failed_peer)) {
    notes.push_back("! The peer's fastest kernel failed its own check, and was timed all the same");
  }
  return notes;
}

inline constexpr std::array<TimingColumn, 6> timing_columns{{
    {"TIME", 8, "The mean of the samples near their median", &Timing::time_us,
     [](double us) { return format_seconds(us / 1e6); }},
    {"NOISE", 6, "Half the interquartile range, over the time", &Timing::noise,
     [](double share) { return fmt::format("{:.1f}%", 100 * share); }},
    {"FLOP/s", 7, "A multiply-add is two", &Timing::flops_per_second, format_rate},
    {"BYTES/s", 7, "Each operand, moved once", &Timing::bytes_per_second, format_rate},
    {"LIMIT", 5, "The least time that the device allows, over this time", &Timing::limit_share,
     [](double share) { return fmt::format("{:.0f}%", 100 * share); }},
    {"PEER", 6, "The baseline's or the vendor's best time over this time", &Timing::baseline_ratio,
     [](double ratio) { return fmt::format("{:.2f}x", ratio); }},
}};

}  // namespace assay::harness
