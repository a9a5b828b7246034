#include "harness/checks/timing/samples.hpp"

#include <algorithm>

#include "harness/record/statistics.hpp"

namespace assay::harness {
namespace {

/// Keeps ratios finite when a timer is too coarse to see the op.
constexpr double shortest_time_seconds = 1e-9;

}  // namespace

bool device_timer_is_credible(const std::vector<Sample>& samples) {
  return std::ranges::any_of(samples, &Sample::clocks_agree);
}

Timing summarize_samples(const std::vector<Sample>& samples) {
  std::vector<double> device;
  std::vector<double> wall;
  for (const Sample& sample : samples) {
    device.push_back(sample.device);
    wall.push_back(sample.wall);
  }
  const std::vector<double>& times = device_timer_is_credible(samples) ? device : wall;
  const double median = std::max(quantile(times, 0.5), shortest_time_seconds);
  return {.time_us = median * 1e6,
          .noise = (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / median,
          .wall_time_us = quantile(wall, 0.5) * 1e6,
          .samples = std::ssize(samples)};
}

}  // namespace assay::harness
