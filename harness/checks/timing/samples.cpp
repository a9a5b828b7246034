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

double typical_of(std::vector<double> times) {
  constexpr double nearness = 0.1;
  const double median = quantile(times, 0.5);
  std::erase_if(times, [=](double time) { return std::abs(time - median) > nearness * median; });
  return times.empty()
             ? median
             : std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
}

}  // namespace

double typical_seconds(const std::vector<Sample>& samples) {
  // Keeps ratios finite when a timer is too coarse to see the op.
  return std::max(typical_of(column_of(samples, &Sample::seconds)), 1e-9);
}

Timing summarize_samples(const std::vector<Sample>& samples) {
  const std::vector<double> times = column_of(samples, &Sample::seconds);
  const double typical = typical_seconds(samples);
  return {.time_us = typical * 1e6,
          .noise = (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / typical,
          .fastest_share = std::ranges::min(times) / typical,
          .host_wait = quantile(column_of(samples, &Sample::host_wait), 0.5),
          .wall_time_us = typical_of(column_of(samples, &Sample::wall)) * 1e6,
          .samples = std::ssize(samples)};
}

}  // namespace assay::harness
