// A backend's own kernels against its vendor's, over a whole run.
#pragma once

#include <optional>

#include "harness/runner/result.hpp"

namespace assay::harness {

/// Of the best vendor time over an own time, on the cases that have both.
struct RatioSummary {
  size_t cases = 0;
  double geometric_mean = 0;
  double lowest = 0;
};

struct VendorComparison {
  std::optional<RatioSummary> best_own;
  std::optional<RatioSummary> default_own;
};

VendorComparison compare_with_vendor(const Results& results, const Backend& backend);

}  // namespace assay::harness
