// From samples to the figures that are reported.
#pragma once

#include <vector>

#include "harness/runner/result.hpp"

namespace assay::harness {

/// Interpolates between neighbours. `values` is not empty, here and below.
double quantile(std::vector<double> values, double fraction);
double geometric_mean(const std::vector<double>& values);

/// False if the wall clock shows far more time than the device's events, in every sample.
bool device_timer_is_credible(const std::vector<Sample>& samples);

/// Medians and noise, from the wall clock if the device's timer is not credible.
Timing summarize_samples(const std::vector<Sample>& samples);

}  // namespace assay::harness
