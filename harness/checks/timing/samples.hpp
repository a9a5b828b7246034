// From samples to the figures that are reported. There is always at least one.
#pragma once

#include <functional>
#include <vector>

#include "harness/executor/protocol.hpp"
#include "harness/record/result.hpp"

namespace assay::harness {

/// Takes that many samples, or none if the kernel went wrong.
using Sampler = std::function<std::vector<Sample>(int64_t count)>;

/// The mean of the samples near their median. A short kernel's fall into a few groups, from one to
/// the next of which the median alone would jump.
double typical_seconds(const std::vector<Sample>& samples);
Timing summarize_samples(const std::vector<Sample>& samples);

}  // namespace assay::harness
