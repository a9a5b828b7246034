// Summaries of several numbers. `values` is never empty.
#pragma once

#include <vector>

namespace assay::harness {

/// Interpolates between neighbours.
double quantile(std::vector<double> values, double fraction);
double geometric_mean(const std::vector<double>& values);

}  // namespace assay::harness
