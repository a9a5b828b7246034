#include "harness/report/peer_comparison.hpp"

#include <algorithm>
#include <map>

#include "harness/record/statistics.hpp"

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

PeerComparison compare_with_peer(const RunRecord& run, const std::string& backend) {
  const bool has_baseline = run.environment.selection.baseline.has_value();
  RatioByCase best;
  RatioByCase first_choice;
  for (const Result& result : run.results) {
    const std::optional<double>& ratio = result.timing.baseline_ratio;
    if (result.backend != backend || (result.vendor && !has_baseline) || !ratio) continue;
    best[result.case_id] = std::max(best[result.case_id], *ratio);
    if (has_baseline ? result.is_default : result.is_own_default) {
      first_choice[result.case_id] = *ratio;
    }
  }
  return {summarize_ratios(best), summarize_ratios(first_choice)};
}

}  // namespace assay::harness
