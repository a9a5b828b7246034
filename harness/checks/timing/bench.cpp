#include "harness/checks/timing/bench.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "harness/checks/clean_up.hpp"
#include "harness/checks/listing.hpp"
#include "harness/checks/op_check.hpp"
#include "harness/checks/program/program_check.hpp"
#include "harness/checks/recording.hpp"
#include "harness/checks/timing/limits.hpp"
#include "harness/checks/timing/samples.hpp"
#include "harness/checks/timing/search.hpp"
#include "harness/checks/timing/timer.hpp"
#include "harness/record/units.hpp"

namespace assay::harness {
namespace {

constexpr double kernel_seconds_per_measurement = 30e-3;
constexpr double min_samples = 5;
constexpr double max_samples = 30;
constexpr double short_kernel_seconds = 20e-6;

std::string benchmark_name(const std::string& id, const std::string& backend,
                           const std::string& algorithm, const Knobs& knobs) {
  return concat(id, "/", backend, "/", algorithm, knobs.empty() ? "" : "/", describe(knobs));
}

void add_baseline_ratios(Candidates& candidates, const RunOptions& options) {
  const auto is_peer_of = [&](const Candidate& candidate, const Candidate& other) {
    return options.baseline ? other.backend->is_baseline
                            : other.is_vendor() && other.backend == candidate.backend;
  };
  for (Candidate& candidate : candidates) {
    for (const Candidate& peer : candidates) {
      Timing& timing = candidate.result.timing;
      const Timing& peers = peer.result.timing;
      const std::optional<double> peer_us = peers.time_us ? peers.time_us : peers.unchecked_time_us;
      if (!timing.time_us || !peer_us || !is_peer_of(candidate, peer)) continue;
      if (!peer.algorithm->left_out.empty()) timing.peer_left_out = peer.algorithm->left_out;
      const double ratio = *peer_us / *timing.time_us;
      if (timing.baseline_ratio && *timing.baseline_ratio <= ratio) continue;
      timing.baseline_ratio = ratio;
      timing.failed_peer = peers.time_us ? std::nullopt : std::optional(peer.algorithm->name);
    }
  }
}

int64_t samples_to_take(Timer& timer, const Candidate& candidate) {
  const double pilot = typical_seconds(timer.survey(candidate, 1));
  if (candidate.backend->device.kind == DeviceKind::gpu && pilot < short_kernel_seconds)
    return Timer::short_kernel_samples;
  return static_cast<int64_t>(
      std::clamp(kernel_seconds_per_measurement / pilot, min_samples, max_samples));
}

/// A vendor's kernel is what users run today, so it is the time to beat even where it is wrong.
void time_failed_peers(Timer& timer, Candidates& candidates) {
  for (Candidate& peer : candidates) {
    const bool is_wrong = peer.result.status == ResultStatus::fail && peer.result.error_ratio;
    if (!peer.backend->is_baseline || !peer.is_vendor() || !is_wrong) continue;
    Candidate excused = peer;
    excused.conclude(ResultStatus::pass, "");
    attempt(excused, [&] {
      timer.get_ready(excused);
      const Gate::Permit turn = peer.backend->worker->take_turn();
      const double seconds =
          typical_seconds(timer.survey(excused, samples_to_take(timer, excused)));
      peer.result.timing.unchecked_time_us = seconds * 1e6;
      peer.note("it takes " + format_seconds(seconds));
    });
  }
}

/// Goes by the wall clock where only the events are too fast to be true. Gives no samples, and
/// concludes the candidate, where both are.
std::vector<Sample> hold_to_limits(Candidate& candidate, std::vector<Sample> samples) {
  const auto is_impossible = [&] {
    return !samples.empty() &&
           is_too_fast(candidate, typical_seconds(samples), samples.front().is_cold);
  };
  if (!is_impossible()) return samples;
  for (Sample& sample : samples) {
    sample.seconds = sample.wall;
    sample.contradicts_events = true;
  }
  if (!is_impossible()) return samples;
  candidate.conclude(ResultStatus::inconclusive,
                     "not timed: it seems to run at over 4 times the device's limit; is the "
                     "plugin's measure_limit right, and does its synchronize wait?");
  return {};
}

void record_timing(Candidate& candidate, const std::vector<Sample>& samples) {
  const Cost cost = candidate.spec_case->cost();
  const double seconds = typical_seconds(samples);
  Timing& timing = candidate.result.timing = summarize_samples(samples);
  timing.flops_per_second = cost.flops / seconds;
  timing.bytes_per_second = cost.bytes / seconds;
  if (const auto least = least_seconds(*candidate.backend, *candidate.spec_case))
    timing.limit_share = *least / seconds;
  if (std::ranges::any_of(samples, &Sample::contradicts_events)) {
    candidate.note(
        "timed by the wall clock, since the device's events cannot be right: is their unit "
        "seconds, and is all work on the given stream?");
  } else if (candidate.backend->device.kind == DeviceKind::gpu) {
    timing.host_wait.reset();  // A busy host does not reach a GPU's events.
  }
}

TuningEntry tuning_key(const Case& op, const Backend& backend) {
  return {backend.worker->plugin().name, backend.device.name, backend.device.driver,
          canonical_text(op.problem)};
}

TuningEntry tuning_entry(const Candidate& winner) {
  TuningEntry entry = tuning_key(*winner.spec_case, *winner.backend);
  entry.algorithm = winner.algorithm->name;
  entry.library = winner.algorithm->library;
  entry.knobs = winner.algorithm->knobs;
  entry.time_us = winner.result.timing.time_us.value();
  return entry;
}

}  // namespace

void Bench::measure(Timer& timer, Candidate& candidate) {
  const int64_t iterations = samples_to_take(timer, candidate);
  const Algorithm& algorithm = candidate.algorithm.value();
  const std::string name = benchmark_name(candidate.spec_case->id, candidate.backend->label,
                                          algorithm.name, algorithm.knobs);
  const std::vector<Sample> samples = driver_->measure(
      name, iterations, candidate.spec_case->cost(),
      [&](int64_t count) { return hold_to_limits(candidate, timer.measure(candidate, count)); });
  if (!candidate.passed()) return;
  if (samples.empty()) return candidate.note("not timed: Google Benchmark's flags leave it out");
  record_timing(candidate, samples);
}

void Bench::measure_each(Workload& workload, Candidates& candidates, Backends& backends) {
  Timer timer(workload, backends, *options_);
  for (Candidate& candidate : candidates) {
    attempt(candidate, [&] {
      timer.get_ready(candidate);
      timer.run_reference();
    });
  }
  for (Backend& backend : backends.open) {
    // One turn serves them all: waiting for other jobs to leave takes longer than most samples.
    Gate::Permit turn;
    for (Candidate& candidate : candidates) {
      if (candidate.backend != &backend || !candidate.passed()) continue;
      if (!turn) turn = backend.worker->take_turn();
      attempt(candidate, [&] { measure(timer, candidate); });
      const auto time_us = candidate.result.timing.time_us;
      if (options_->trace && time_us) trace_op(candidate, *time_us / 1e6);
    }
  }
  time_failed_peers(timer, candidates);
}

Candidates Bench::race(const Case& op, std::vector<Candidates> fields, Backends& backends) {
  const auto can_run = [](const Candidates& field) {
    return std::ranges::any_of(field, &Candidate::passed);
  };
  std::optional<Workload> workload;  // A case that is too large has none, nor one that must fault.
  if (op.expected_fault == Status::ok && std::ranges::any_of(fields, can_run)) {
    workload = op_workload(op, *options_);
    Timer timer(*workload, backends, *options_);
    for (Candidates& field : fields) rank_rivals(timer, field);
  }
  const OpCheck check(op, backends, *options_);
  Candidates candidates = first_passing(std::move(fields), [&](Candidates& round) {
    check.check(round);
    if (workload) measure_each(*workload, round, backends);
  });
  clean_up(candidates, backends, *options_);
  return candidates;
}

Candidates Bench::bench_program(const Case& program, Backends& backends, const Backend* only) {
  Candidates candidates = ProgramCheck(program, backends, *options_).check(only);
  for (Candidate& candidate : candidates) {
    if (program.expected_fault != Status::ok) break;
    attempt(candidate, [&] {
      Workload workload = program_workload(candidate, backends, *options_);
      Timer timer(workload, backends, *options_);
      const Gate::Permit turn = candidate.backend->worker->take_turn();
      measure(timer, candidate);
    });
  }
  clean_up(candidates, backends, *options_);
  add_baseline_ratios(candidates, *options_);
  return candidates;
}

Candidates Bench::bench_definition(const Candidate& unsupported, Backends& backends) {
  const Case& op = *unsupported.spec_case;
  std::shared_ptr<const Case> definition;
  try {
    definition = std::make_shared<const Case>(std::get<OpCase>(op.kind).meaning->as_case(op.id));
  } catch (const std::runtime_error& error) {
    Candidate refused = unsupported;
    refused.result.message = concat("its definition cannot be run: ", error.what());
    return {refused};
  }
  Backend& baseline = *unsupported.backend;
  Candidates candidates =
      std::holds_alternative<OpCase>(definition->kind)
          ? race(*definition, {list_candidates(*definition, baseline, *options_, true)}, backends)
          : bench_program(*definition, backends, &baseline);
  for (Candidate& candidate : candidates) candidate.derived_case = definition;
  return candidates;
}

Candidates Bench::bench_case(const Case& spec_case, Backends& backends) {
  return std::holds_alternative<OpCase>(spec_case.kind) ? bench_op(spec_case, backends)
                                                        : bench_program(spec_case, backends);
}

Candidates Bench::bench_op(const Case& op, Backends& backends) {
  const bool knobs_are_open =
      options_->knobs.empty() && !options_->all_knobs && options_->algorithm != "default";
  std::vector<Candidates> fields;
  for (Backend& backend : backends.open) {
    if (backend.is_baseline) {
      // A search through its algorithms is wasted on a case that nothing else takes.
      const auto can_run = [](const Candidates& field) { return field.front().passed(); };
      if (std::ranges::any_of(fields, can_run))
        fields.push_back(list_candidates(op, backend, *options_, true));
      continue;
    }
    Candidates challengers;
    for (const Candidate& candidate :
         list_candidates(op, backend, *options_, options_->all_knobs)) {
      if (candidate.passed() && candidate.is_vendor() && knobs_are_open) {
        fields.push_back(knob_settings(candidate, *options_));
      } else if (candidate.passed() && options_->fastest_only && !candidate.is_vendor() &&
                 !candidate.result.is_own_default) {
        challengers.push_back(candidate);
      } else {
        fields.push_back({candidate});
      }
    }
    if (!challengers.empty()) fields.push_back(std::move(challengers));
  }
  Candidates candidates = race(op, std::move(fields), backends);
  if (std::get<OpCase>(op.kind).meaning && candidates.back().backend->is_baseline &&
      candidates.back().result.status == ResultStatus::unsupported) {
    const Candidates in_its_place = bench_definition(candidates.back(), backends);
    candidates.pop_back();
    candidates.insert(candidates.end(), in_its_place.begin(), in_its_place.end());
  }
  add_baseline_ratios(candidates, *options_);
  return candidates;
}

Candidates Bench::tune_case(const Case& spec_case, Backends& backends, TuningStore& tuning) {
  Candidates all;
  for (const size_t index : distinct_operations(spec_case)) {
    const Case& op = spec_case.operations()[index];
    std::vector<Candidates> fields;
    for (Backend& backend : backends.open) {
      if (!tuning.had_already(tuning_key(op, backend)))
        fields.push_back(list_candidates(op, backend, *options_, true));
    }
    std::ranges::move(race(op, std::move(fields), backends), std::back_inserter(all));
  }
  for (const Candidate& candidate : all) {
    if (candidate.result.timing.time_us) tuning.add(tuning_entry(candidate));
  }
  return all;
}

std::vector<std::string> benchmark_names(const std::vector<Result>& results) {
  std::vector<std::string> names;
  for (const Result& result : results) {
    if (!result.timing.time_us) continue;
    names.push_back(
        benchmark_name(result.case_id, result.backend, result.algorithm.value(), result.knobs));
  }
  return names;
}

}  // namespace assay::harness
