#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "assay/algorithm.hpp"
#include "harness/record/units.hpp"
#include "harness/report/html/sections.hpp"

namespace assay::harness::html {

Markup passes(const RunRecord& run) {
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<const Result*>> groups;
  for (const Result& result : run.results) {
    if (result.outcome() != ResultStatus::pass || !result.resolution) continue;
    groups[{result.backend, result.op, result.contract_summary()}].push_back(&result);
  }
  Markup all;
  for (const auto& [key, results] : groups) {
    double coarsest = 0;
    std::map<std::vector<std::string>, std::string> by_trials;
    for (const Result* result : results) {
      const double resolution = result->resolution.value_or(0);
      coarsest = std::max(coarsest, resolution);
      by_trials[result->trials] +=
          fmt::format("{:<8.2g} {} {} {}\n", resolution, result->case_id,
                      result->algorithm.value_or(""), describe(result->knobs));
    }
    const auto& [backend, op, contract] = key;
    Markup group =
        element("summary", fmt::format("{}, {}: {}, coarsest resolution {:.2g}{}{}", backend, op,
                                       counted(results.size(), "result"), coarsest,
                                       contract.empty() ? "" : "; contract: ", contract));
    for (const auto& [trials, lines] : by_trials) {
      group +=
          element("p", "Resolution on the trials " + join(trials, "; "), {{"class", "aside"}}) +
          element("pre", lines);
    }
    all += element("details", group);
  }
  return all;
}

}  // namespace assay::harness::html
