#include "harness/checks/timing/timer.hpp"

#include <algorithm>
#include <limits>

#include "harness/checks/timing/samples.hpp"
#include "harness/executor/run_images.hpp"

namespace assay::harness {
namespace {

/// How much faster than the fastest judged sample the typical one may be.
constexpr double most_unjudged_lead = 1.5;
constexpr int most_further_judgements = 4;
/// What a worker may take to hold the events to the wall clock.
constexpr double verifying_seconds = 2;
constexpr int64_t samples_per_placement = 2;
/// What all placements of the buffers may hold together.
constexpr int64_t placement_bytes = 512 << 20;

}  // namespace

int64_t Timer::placements_for(const Candidate& candidate, int64_t samples) const {
  if (samples < short_kernel_samples || !candidate.step_algorithms.empty() ||
      candidate.backend->device.kind != DeviceKind::gpu) {
    return 1;
  }
  int64_t bytes = 1;
  for (const uint64_t buffer : workload_.memory.map.buffer_bytes)
    bytes += round_up(static_cast<int64_t>(buffer), request::Time::page_bytes);
  return std::clamp<int64_t>(placement_bytes / bytes, 1, samples / samples_per_placement);
}

void Timer::write_sets(int64_t count) {
  sets_.clear();
  const auto images =
      images_of_runs(backends_.images->before, std::vector(count + 1, workload_.memory.map));
  workload_.next_set(images.front());
  for (int64_t set = 1; set <= count; ++set) sets_.push_back(workload_.next_set(images[set]));
  for (Backend& backend : backends_.open) backend.worker->forget_upload();
}

request::Time Timer::request_for(const Candidate& candidate, int64_t samples,
                                 int64_t data_sets) const {
  const size_t steps = candidate.step_algorithms.size();
  return {steps == 0 ? candidate.algorithm : std::nullopt,
          {0, steps},
          workload_.memory,
          samples,
          data_sets,
          options_.warm,
          placements_for(candidate, samples)};
}

std::vector<Sample> Timer::send(const Candidate& candidate, const request::Time& request) const {
  // A plan may also run once in each placement, to warm up.
  const int64_t executions = (request.samples + request.placements) *
                             std::max<int64_t>(std::ssize(candidate.step_algorithms), 1);
  return candidate.backend->worker->time(
      request, timeout_for(candidate, options_, executions) + verifying_seconds);
}

void Timer::get_ready(const Candidate& candidate) {
  if (sets_.empty()) write_sets(1);
  candidate.backend->worker->prepare_timing(candidate.algorithm.value(), workload_.memory.map,
                                            timeout_for(candidate, options_));
}

void Timer::run_reference() const {
  if (workload_.affordable_sets == 1 && !sets_.empty()) sets_.front().run_reference();
}

std::vector<Sample> Timer::survey(const Candidate& candidate, int64_t count) {
  if (sets_.empty()) write_sets(1);
  return send(candidate, request_for(candidate, count, 0));
}

std::vector<Sample> Timer::take_and_judge(Candidate& candidate, const request::Time& request) {
  const MemoryMap& map = workload_.memory.map;
  // Only this process can make room.
  const auto after = images_of_runs(backends_.images->after, std::vector(request.data_sets, map));
  const auto before =
      images_of_runs(backends_.images->before, std::vector(request.data_sets + 1, map));
  std::vector<Sample> samples = send(candidate, request);
  for (int64_t set = 0; set < request.data_sets && candidate.passed(); ++set) {
    sets_[set].judge(candidate, before[set + 1], after[set]);
  }
  if (workload_.judging_overwrites_images) sets_.clear();
  if (candidate.passed()) return samples;
  candidate.result.message.insert(0, "it passed its trials, but was wrong when timed: ");
  return {};
}

std::vector<Sample> Timer::measure(Candidate& candidate, int64_t count) {
  const request::Time request =
      request_for(candidate, count, std::min(count, workload_.affordable_sets));
  // A large case has one set, and its candidates share that reference.
  if (workload_.affordable_sets > 1 || sets_.empty()) write_sets(request.data_sets);
  std::vector<Sample> samples = take_and_judge(candidate, request);
  if (samples.empty()) return {};

  // A kernel might do its work only now and then, so a judged sample must bear out the others.
  const double credible = most_unjudged_lead * typical_seconds(samples);
  double judged = std::numeric_limits<double>::infinity();
  for (int64_t set = 1; set <= request.data_sets; ++set) {
    judged = std::min(judged, samples[request.first_sample(set) - 1].seconds);
  }
  for (int further = 0; judged > credible && further < most_further_judgements; ++further) {
    write_sets(1);
    const std::vector<Sample> next = take_and_judge(candidate, request_for(candidate, 1, 1));
    if (next.empty()) return {};
    judged = std::min(judged, next.front().seconds);
  }
  if (judged <= credible) return samples;
  for (Sample& sample : samples) sample.seconds = std::max(sample.seconds, judged);
  return samples;
}

}  // namespace assay::harness
