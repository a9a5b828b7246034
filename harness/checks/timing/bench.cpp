#include "harness/checks/timing/bench.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "harness/checks/listing.hpp"
#include "harness/checks/program/program_check.hpp"
#include "harness/checks/recording.hpp"
#include "harness/checks/timing/case_timer.hpp"
#include "harness/checks/timing/samples.hpp"
#include "harness/checks/timing/search.hpp"
#include "harness/executor/warnings.hpp"

namespace assay::harness {
namespace {

constexpr double kernel_seconds_per_measurement = 30e-3;
constexpr double min_samples = 5;
constexpr double max_samples = 30;
constexpr double probe_timeout_seconds = 120;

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
      if (!timing.time_us || !peer.result.timing.time_us || !is_peer_of(candidate, peer)) continue;
      const double ratio = *peer.result.timing.time_us / *timing.time_us;
      timing.baseline_ratio = std::min(timing.baseline_ratio.value_or(ratio), ratio);
      if (!peer.algorithm->left_out.empty()) timing.peer_left_out = peer.algorithm->left_out;
    }
  }
}

std::optional<double> limit(Backend& backend, const request::MeasureLimit& probe) {
  return backend.limits->rate(backend.device_index, probe, [&]() -> std::optional<double> {
    try {
      const auto rate = backend.worker->measure_limit(probe, probe_timeout_seconds);
      if (rate > 0) return rate;
    } catch (const std::runtime_error& error) {
      // A probe is not under test, so its failure costs only the figure.
      warn_once(concat(backend.label, ": cannot measure a limit: ", error.what()));
    }
    return std::nullopt;
  });
}

/// The roofline: the longer of moving the bytes and doing the arithmetic.
std::optional<double> least_op_seconds(Backend& backend, const Case& spec_case) {
  const Problem& problem = spec_case.problem;
  const Cost cost = spec_case.cost();
  const auto bandwidth = limit(backend, {.limit = Limit::bandwidth});
  if (!bandwidth) return std::nullopt;
  const double moving = cost.bytes / *bandwidth;
  // No device is limited by less than an operation per byte, so the probe can be spared.
  if (cost.flops <= cost.bytes) return moving;
  const auto arithmetic =
      limit(backend, {Limit::arithmetic, problem.operand(0).dtype, problem.math});
  if (arithmetic) return std::max(moving, cost.flops / *arithmetic);
  // An unknown rate for narrow operands is at least that of f32, which may do to rule it out.
  if (size_of(problem.operand(0).dtype) > 4) return std::nullopt;
  const auto at_least = limit(backend, {Limit::arithmetic, DType::f32, Math::strict});
  return at_least && cost.flops / *at_least <= moving ? std::optional(moving) : std::nullopt;
}

std::optional<double> least_seconds(Backend& backend, const Case& spec_case) {
  double total = 0;
  for (const Case& operation : spec_case.operations()) {
    const auto seconds = least_op_seconds(backend, operation);
    if (!seconds) return std::nullopt;
    total += *seconds;
  }
  return total;
}

TuningEntry tuning_entry(const Candidate& winner) {
  return {.backend = winner.backend->worker->plugin().name,
          .device = winner.backend->device.name,
          .driver = winner.backend->device.driver,
          .problem = canonical_text(winner.spec_case->problem),
          .algorithm = winner.algorithm->name,
          .library = winner.algorithm->library,
          .knobs = winner.algorithm->knobs,
          .time_us = winner.result.timing.time_us.value()};
}

}  // namespace

void Bench::time_one(Candidate& candidate, const Sampler& sampler) {
  const double pilot = *summarize_samples(sampler(1)).time_us / 1e6;
  const auto iterations = static_cast<int64_t>(
      std::clamp(kernel_seconds_per_measurement / pilot, min_samples, max_samples));
  const Cost cost = candidate.spec_case->cost();
  const Algorithm& algorithm = candidate.algorithm.value();
  const auto samples =
      driver_->measure(benchmark_name(candidate.spec_case->id, candidate.backend->label,
                                      algorithm.name, algorithm.knobs),
                       iterations, cost, sampler);
  if (samples.empty()) return;

  Timing& timing = candidate.result.timing = summarize_samples(samples);
  const double seconds = *timing.time_us / 1e6;
  timing.flops_per_second = cost.flops / seconds;
  timing.bytes_per_second = cost.bytes / seconds;
  if (const auto least = least_seconds(*candidate.backend, *candidate.spec_case)) {
    timing.limit_share = *least / seconds;
  }
  if (!device_timer_is_credible(samples)) {
    candidate.result.message +=
        concat(candidate.result.message.empty() ? "" : "; ",
               "timed by the wall clock, which shows far more than the device's "
               "events: is work left on another stream?");
  }
}

void Bench::time_passing(const OpCheck& run, Candidates& candidates) {
  CaseTimer(run).each(candidates, [&](Candidate& candidate, const Sampler& sampler) {
    time_one(candidate, sampler);
    if (const auto time_us = candidate.result.timing.time_us) trace_op(candidate, *time_us / 1e6);
  });
}

Candidates Bench::bench_program(const Case& program, Backends& backends) {
  ProgramCheck run(program, backends, *options_);
  Candidates candidates = run.check();
  if (program.expected_fault != Status::ok) return candidates;
  for (Candidate& candidate : candidates) {
    attempt(candidate, [&] {
      const ProgramCheck::Sampler time = run.sampler(candidate);
      const Gate::Permit turn = candidate.backend->worker->take_turn();
      time_one(candidate, [&](int64_t count) {
        return time({0, program.operations().size()}, count, options_->warm);
      });
    });
  }
  add_baseline_ratios(candidates, *options_);
  return candidates;
}

Candidates Bench::bench_case(const Case& spec_case, Backends& backends) {
  return std::holds_alternative<OpCase>(spec_case.kind) ? bench_op(spec_case, backends)
                                                        : bench_program(spec_case, backends);
}

Candidates Bench::bench_op(const Case& op, Backends& backends) {
  const OpCheck run(op, backends, *options_);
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
  Candidates candidates = find_fastest_passing(run, std::move(fields));
  time_passing(run, candidates);
  add_baseline_ratios(candidates, *options_);
  return candidates;
}

Candidates Bench::tune_case(const Case& spec_case, Backends& backends) {
  Candidates all;
  for (const size_t index : distinct_operations(spec_case)) {
    const Case& op = spec_case.operations()[index];
    std::vector<Candidates> fields;
    for (Backend& backend : backends.open)
      fields.push_back(list_candidates(op, backend, *options_, true));
    const OpCheck run(op, backends, *options_);
    Candidates candidates = find_fastest_passing(run, std::move(fields));
    time_passing(run, candidates);
    std::ranges::move(candidates, std::back_inserter(all));
  }
  const std::lock_guard lock(tuned_mutex_);
  for (const Candidate& candidate : all) {
    if (candidate.result.timing.time_us) tuned_.push_back(tuning_entry(candidate));
  }
  return all;
}

std::vector<TuningEntry> Bench::take_tuning_entries() {
  const std::lock_guard lock(tuned_mutex_);
  return std::exchange(tuned_, {});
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
