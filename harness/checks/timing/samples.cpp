#include "harness/checks/timing/samples.hpp"

#include <algorithm>

#include "harness/record/statistics.hpp"

namespace assay::harness {
namespace {

std::vector<double> column_of(const std::vector<Sample>& samples, double Sample::*figure) {
  std::vector<double> values;
  for (const Sample& sample : samples) values.push_back(sample.*figure);
  return values;
}

}  // namespace

double median_seconds(const std::vector<Sample>& samples) {
  // Keeps ratios finite when a timer is too coarse to see the op.
  return std::max(quantile(column_of(samples, &Sample::seconds), 0.5), 1e-9);
}

Timing summarize_samples(const std::vector<Sample>& samples) {
  const std::vector<double> times = column_of(samples, &Sample::seconds);
  const double median = median_seconds(samples);
  return {.time_us = median * 1e6,
          .noise = (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / median,
          .fastest_share = std::ranges::min(times) / median,
          .host_wait = quantile(column_of(samples, &Sample::host_wait), 0.5),
          .wall_time_us = quantile(column_of(samples, &Sample::wall), 0.5) * 1e6,
          .samples = std::ssize(samples)};
}

}  // namespace assay::harness
