#include "harness/bench/comparison.hpp"

#include <algorithm>
#include <map>

#include "harness/bench/statistics.hpp"

namespace assay::harness {
namespace {

using RatioByCase = std::map<std::string_view, double>;

std::optional<RatioSummary> summarize_ratios(const RatioByCase& by_case) {
  if (by_case.empty()) return std::nullopt;
  std::vector<double> ratios;
  for (const auto& [id, ratio] : by_case) ratios.push_back(ratio);
  return RatioSummary{ratios.size(), geometric_mean(ratios), std::ranges::min(ratios)};
}

}  // namespace

VendorComparison compare_with_vendor(const Results& results, const Backend& backend) {
  RatioByCase best;
  RatioByCase first_choice;
  for (const Result& result : results) {
    if (result.backend != &backend || result.is_vendor()) continue;
    if (!result.timing || !result.timing->baseline_ratio) continue;
    const std::string_view id = result.spec_case->id;
    best[id] = std::max(best[id], *result.timing->baseline_ratio);
    if (result.is_own_default) first_choice[id] = *result.timing->baseline_ratio;
  }
  return {summarize_ratios(best), summarize_ratios(first_choice)};
}

}  // namespace assay::harness
