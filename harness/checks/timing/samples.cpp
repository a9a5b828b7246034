#include "harness/checks/timing/samples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/record/statistics.hpp"

namespace assay::harness {
namespace {

std::vector<double> column_of(const std::vector<Sample>& samples, double Sample::*figure) {
  std::vector<double> values;
  for (const Sample& sample : samples) values.push_back(sample.*figure);
  return values;
}

}  // namespace

double typical_seconds(const std::vector<Sample>& samples) {
  constexpr double nearness = 0.1;
  std::vector<double> times = column_of(samples, &Sample::seconds);
  const double median = quantile(times, 0.5);
  std::erase_if(times, [=](double time) { return std::abs(time - median) > nearness * median; });
  const double typical =
      times.empty() ? median
                    : std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  // Keeps ratios finite when a timer is too coarse to see the op.
  return std::max(typical, 1e-9);
}

Timing summarize_samples(const std::vector<Sample>& samples) {
  const std::vector<double> times = column_of(samples, &Sample::seconds);
  const double typical = typical_seconds(samples);
  return {.time_us = typical * 1e6,
          .noise = (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / typical,
          .fastest_share = std::ranges::min(times) / typical,
          .host_wait = quantile(column_of(samples, &Sample::host_wait), 0.5),
          .wall_time_us = quantile(column_of(samples, &Sample::wall), 0.5) * 1e6,
          .samples = std::ssize(samples)};
}

}  // namespace assay::harness
