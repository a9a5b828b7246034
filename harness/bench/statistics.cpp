#include "harness/bench/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace assay::harness {
namespace {

/// Keeps ratios finite when a timer is too coarse to see the op.
constexpr double shortest_time_seconds = 1e-9;

}  // namespace

double quantile(std::vector<double> values, double fraction) {
  std::ranges::sort(values);
  const double place = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<size_t>(place);
  const size_t above = std::min(below + 1, values.size() - 1);
  return std::lerp(values[below], values[above], place - std::floor(place));
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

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
  return {.seconds = median,
          .noise = (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / median,
          .wall_seconds = quantile(wall, 0.5),
          .samples = std::ssize(samples)};
}

}  // namespace assay::harness
