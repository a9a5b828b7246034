// From samples to the figures that are reported.
#pragma once

#include <functional>
#include <vector>

#include "harness/executor/protocol.hpp"
#include "harness/record/result.hpp"

namespace assay::harness {

/// Takes that many samples.
using Sampler = std::function<std::vector<Sample>(int64_t count)>;

/// False if the wall clock shows far more time than the device's events, in every sample.
bool device_timer_is_credible(const std::vector<Sample>& samples);

/// Medians and noise, from the wall clock if the device's timer is not credible.
Timing summarize_samples(const std::vector<Sample>& samples);

}  // namespace assay::harness
