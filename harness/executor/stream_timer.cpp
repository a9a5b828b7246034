#include "harness/executor/stream_timer.hpp"

#include <algorithm>

#include "harness/executor/stopwatch.hpp"
#include "harness/record/statistics.hpp"

namespace assay::harness {
namespace {

/// Whether the rest of the wall-clock time is no more than the launches and the wait may take.
bool clocks_agree(const Sample& sample, int64_t executions) {
  constexpr double launch_seconds = 10e-6;
  const double launches =
      std::min(launch_seconds * static_cast<double>(executions), 3 * sample.seconds);
  return sample.wall <= 1.25 * sample.seconds + launches;
}

}  // namespace

Sample StreamTimer::take(bool warm, bool hold, int64_t executions) const {
  const bool is_cold = !warm && stream_.flush_cache();
  stream_.synchronize();  // Keeps the flush, and the writes before it, out of the wall-clock time.
  const bool held = hold && stream_.hold(true);
  const Stopwatch wall;
  std::optional<host::Event> start;
  std::optional<host::Event> stop;
  try {
    start = stream_.record_event();
    for (int64_t execution = 0; execution < executions; ++execution) enqueue_();
    stop = stream_.record_event();
  } catch (const Error&) {
    if (held) stream_.hold(false);
    throw;
  }
  if (held) stream_.hold(false);
  stream_.synchronize();
  const double wall_seconds = wall.seconds();
  return {start && stop ? stop->seconds_since(*start) : wall_seconds, wall_seconds, is_cold};
}

bool StreamTimer::events_are_credible(const std::vector<Sample>& samples) const {
  // The events lie within the wall clock's span, though a coarse timer may round one up.
  std::vector<double> shares;
  for (const Sample& sample : samples) {
    if (!(sample.seconds >= 0)) return false;
    shares.push_back(sample.seconds / (sample.wall + 2e-6));
  }
  const double share = quantile(shares, 0.5);
  if (!(share > 0 && share <= 1.1)) return false;
  if (std::ranges::any_of(samples, [](const Sample& sample) { return clocks_agree(sample, 1); }))
    return true;

  // The wait hides a short kernel, and on a busy host a long one. It is paid once for executions in
  // a row, while a wrong timer, or work that the events do not see, shows in each of them.
  constexpr double patience_seconds = 1;
  constexpr double long_row_seconds = 0.1;
  const Stopwatch waited;
  Sample row = samples.back();
  for (int64_t executions = 1; waited.seconds() + row.wall < patience_seconds;) {
    if (row.wall < long_row_seconds) executions *= 2;
    row = take(true, false, executions);
    if (clocks_agree(row, executions)) return true;
  }
  return false;
}

void StreamTimer::verify(std::vector<Sample>& samples) const {
  if (events_are_credible(samples)) return;
  for (Sample& sample : samples) {
    sample.seconds = sample.wall;
    sample.contradicts_events = true;
  }
}

}  // namespace assay::harness
