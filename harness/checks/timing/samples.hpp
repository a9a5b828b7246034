// From samples to the figures that are reported. There is always at least one.
#pragma once

#include <functional>
#include <vector>

#include "harness/executor/protocol.hpp"
#include "harness/record/result.hpp"

namespace assay::harness {

/// Takes that many samples, or none if the kernel went wrong.
using Sampler = std::function<std::vector<Sample>(int64_t count)>;

double median_seconds(const std::vector<Sample>& samples);
Timing summarize_samples(const std::vector<Sample>& samples);

}  // namespace assay::harness
