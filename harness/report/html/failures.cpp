#include <algorithm>
#include <map>
#include <tuple>

#include "assay/algorithm.hpp"
#include "harness/record/units.hpp"
#include "harness/report/html/sections.hpp"

namespace assay::harness::html {
namespace {

/// A kernel that is wrong everywhere must not make the page too large to open.
constexpr size_t most_entries_shown = 300;

Markup note_on_the_rest(size_t count) {
  if (count <= most_entries_shown) return {};
  return element("p", concat(count - most_entries_shown, " more are only in the results file."));
}

Markup error_picture(const ErrorMap& map) {
  Markup cells;
  size_t columns = 1;
  for (size_t row = 0; row < map.density.size(); ++row) {
    const std::string& digits = map.density[row];
    columns = std::max(columns, digits.size());
    for (size_t column = 0, end = 0; column < digits.size(); column = end) {
      end = std::min(digits.find_first_not_of(digits[column], column), digits.size());
      if (digits[column] == '0') continue;
      // Even one wrong element must stand out.
      const int opacity = 46 + 6 * (digits[column] - '0');
      cells += element("rect", {},
                       {{"x", column},
                        {"y", row},
                        {"width", end - column},
                        {"height", 1},
                        {"opacity", concat(opacity, "%")}});
    }
  }
  std::string caption = concat(map.output, " ", map.shape);
  if (map.row_axis) caption += concat(", axis ", *map.row_axis, " down");
  if (map.column_axis) caption += concat(", axis ", *map.column_axis, " across");
  const Markup picture = element("svg", cells,
                                 {{"viewBox", concat("0 0 ", columns, " ", map.density.size())},
                                  {"preserveAspectRatio", "none"},
                                  {"role", "img"},
                                  {"aria-label", "Where the wrong elements lie"}});
  return element("figure", picture + element("figcaption", caption), {{"class", "error-map"}});
}

Markup failure_card(const Result& result) {
  const char* tone = result.known_failure ? "chip partial" : "chip bad";
  Markup text =
      element("h3", element("span", to_string(result.status), {{"class", tone}}) + result.case_id);
  text += element(
      "p", concat(result.backend, " ", result.algorithm.value_or(""), " ", describe(result.knobs)),
      {{"class", "aside"}});
  if (const std::string contract = result.contract_summary(); !contract.empty()) {
    text += element("p", "Contract: " + contract);
  }
  if (result.known_failure) text += element("p", "Known: " + result.known_failure->reason);
  text += element("p", result.message, {{"class", "message"}});
  if (!result.repro.empty()) text += element("pre", result.repro);
  if (result.replay) text += element("p", "Dumped to " + element("code", *result.replay));
  return element("article", element("div", text) +
                                (result.error_map ? error_picture(*result.error_map) : Markup()));
}

}  // namespace

Markup failures(const RunRecord& run) {
  std::vector<const Result*> failed;
  for (const Result& result : run.results) {
    if (is_failure(result.outcome(), false)) failed.push_back(&result);
  }
  std::stable_partition(failed.begin(), failed.end(),
                        [](const Result* result) { return !result->known_failure; });
  Markup cards;
  for (size_t index = 0; index < std::min(failed.size(), most_entries_shown); ++index) {
    cards += failure_card(*failed[index]);
  }
  return cards + note_on_the_rest(failed.size());
}

Markup omissions(const RunRecord& run) {
  std::map<std::tuple<std::string, ResultStatus, std::string>, std::vector<std::string>> by_reason;
  for (const Result& result : run.results) {
    if (result.ran()) continue;
    by_reason[{result.backend, result.outcome(), result.message}].push_back(result.case_id);
  }
  Markup groups;
  size_t shown = 0;
  for (const auto& [key, ids] : by_reason) {
    if (shown++ == most_entries_shown) break;
    const auto& [backend, status, reason] = key;
    const std::string summary =
        concat(backend, ", ", counted(ids.size(), "result"), " ", status, ": ", reason);
    groups += element("details", element("summary", summary) + element("pre", join(ids, "\n")));
  }
  return groups + note_on_the_rest(by_reason.size());
}

}  // namespace assay::harness::html
