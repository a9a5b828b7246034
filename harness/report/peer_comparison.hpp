// A backend against the baseline, or its own kernels against its vendor's, over a whole run.
#pragma once

#include <optional>
#include <string>

#include "harness/record/run.hpp"

namespace assay::harness {

/// Of the peer's best time over the backend's, on the cases that have both.
struct RatioSummary {
  size_t cases = 0;
  double geometric_mean = 0;
  double lowest = 0;
};

struct PeerComparison {
  std::optional<RatioSummary> best;
  std::optional<RatioSummary> first_choice;
};

PeerComparison compare_with_peer(const RunRecord& run, const std::string& backend);

}  // namespace assay::harness
