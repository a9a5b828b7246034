#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "harness/record/printable.hpp"
#include "harness/record/statistics.hpp"
#include "harness/record/units.hpp"
#include "harness/report/regressions.hpp"

namespace assay::harness {
namespace {

/// In the order of Change::Kind.
constexpr std::array<std::string_view, 9> change_names{
    "new failure",  "lost support", "missing", "edited", "slower",
    "inconclusive", "fixed",        "added",   "faster"};

}  // namespace

std::string changes_text(const Changes& found, bool quiet) {
  size_t backend_width = std::string_view("BACKEND").size();
  for (const Change& change : found.changes) {
    backend_width = std::max(backend_width, change.backend.size());
  }
  const auto row = [&](std::string_view what, const Change& change) {
    return fmt::format("{:<12} {:<{}} {:<24} {}\n", what, change.backend, backend_width,
                       change.algorithm.empty() ? "-" : change.algorithm, change.case_id);
  };
  std::string text;
  std::array<size_t, change_names.size()> counts{};
  for (const Change& change : found.changes) {
    const auto kind = static_cast<size_t>(change.kind);
    ++counts.at(kind);
    if (quiet && !change.is_regression()) continue;
    if (text.empty()) text = row("CHANGE", {{}, "BACKEND", "ALGORITHM", "CASE"});
    text += row(change_names.at(kind), change);
    if (!change.detail.empty()) text += indented(change.detail);
  }
  std::vector<std::string> parts;
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    parts.push_back(concat(counts.at(kind), " ", change_names.at(kind)));
  }
  text += concat(text.empty() ? "" : "\n", counted(found.cases_in_common, "case"),
                 " in both: ", join(parts), "\n");
  text += found.time_ratios.empty()
              ? "no times were compared\n"
              : fmt::format("{} compared: the later over the earlier has the geomean {:.3f}\n",
                            counted(found.time_ratios.size(), "time"),
                            geometric_mean(found.time_ratios));
  return printable(text);
}

}  // namespace assay::harness
