#include "harness/bench/bench.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <utility>

#include "harness/bench/case_timer.hpp"
#include "harness/bench/search.hpp"
#include "harness/bench/statistics.hpp"
#include "harness/program/program_run.hpp"

namespace assay::harness {
namespace {

constexpr double kernel_seconds_per_measurement = 30e-3;
constexpr double min_samples = 5;
constexpr double max_samples = 30;
constexpr double probe_timeout_seconds = 120;

std::string benchmark_name(const Result& result) {
  const Algorithm& algorithm = result.algorithm.value();
  return concat(result.spec_case->id, "/", result.backend->label, "/", algorithm.name,
                algorithm.knobs.empty() ? "" : "/", describe(algorithm.knobs));
}

void add_baseline_ratios(Results& results, const RunOptions& options) {
  const auto is_peer_of = [&](const Result& result, const Result& other) {
    return options.baseline ? other.backend->is_baseline
                            : other.is_vendor() && other.backend == result.backend;
  };
  for (Result& result : results) {
    for (const Result& peer : results) {
      if (!result.timing || !peer.timing || !is_peer_of(result, peer)) continue;
      const double ratio = peer.timing->seconds / result.timing->seconds;
      result.timing->baseline_ratio =
          std::min(result.timing->baseline_ratio.value_or(ratio), ratio);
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
      const std::string warning = concat("assay: warning: ", backend.label,
                                         ": cannot measure a limit: ", error.what(), "\n");
      std::fputs(warning.c_str(), stderr);
    }
    return std::nullopt;
  });
}

/// The roofline: the longer of moving the bytes and doing the arithmetic.
std::optional<double> least_seconds(Backend& backend, const Case& spec_case) {
  if (spec_case.is_program()) {
    double total = 0;
    for (const Case& step : spec_case.steps) {
      const auto seconds = least_seconds(backend, step);
      if (!seconds) return std::nullopt;
      total += *seconds;
    }
    return total;
  }
  const Problem& problem = spec_case.problem;
  const Cost cost = spec_case.cost();
  const auto bandwidth = limit(backend, {.limit = Limit::bandwidth});
  if (!bandwidth) return std::nullopt;
  const double moving = cost.bytes / *bandwidth;
  // No device is limited by less than an operation per byte, so the probe can be spared.
  if (cost.flops <= cost.bytes) return moving;
  const auto arithmetic =
      limit(backend, {Limit::arithmetic, problem.operand(0).dtype, problem.math});
  if (!arithmetic) return std::nullopt;
  return std::max(moving, cost.flops / *arithmetic);
}

}  // namespace

void Bench::time_one(Result& result, const BenchmarkDriver::Sampler& sampler) {
  const double pilot = summarize_samples(sampler(1)).seconds;
  const auto iterations = static_cast<int64_t>(
      std::clamp(kernel_seconds_per_measurement / pilot, min_samples, max_samples));
  const Cost cost = result.spec_case->cost();
  const auto samples = driver_->measure(benchmark_name(result), iterations, cost, sampler);
  if (samples.empty()) return;

  Timing timing = summarize_samples(samples);
  timing.flops_per_second = cost.flops / timing.seconds;
  timing.bytes_per_second = cost.bytes / timing.seconds;
  if (const auto least = least_seconds(*result.backend, *result.spec_case)) {
    timing.limit_share = *least / timing.seconds;
  }
  if (!device_timer_is_credible(samples)) {
    result.message += concat(result.message.empty() ? "" : "; ",
                             "timed by the wall clock, which shows far more than the device's "
                             "events: is work left on another stream?");
  }
  result.timing = timing;
  if (!result.spec_case->is_program()) result.step_seconds = {timing.seconds};
}

void Bench::time_passing(const CaseRun& run, Results& results) {
  CaseTimer(run, warm_).each(results, std::bind_front(&Bench::time_one, this));
}

Results Bench::bench_program(const Case& program, Backends& backends) {
  ProgramRun run(program, backends, *options_);
  Results results = run.check();
  if (program.expected_fault != Status::ok) return results;
  for (Result& result : results) {
    attempt(result, [&] {
      const ProgramRun::Sampler time = run.sampler(result);
      const DeviceGate::Pass turn = result.backend->worker->take_turn();
      time_one(result, [&](int64_t count) {
        return time({0, program.steps.size()}, count, warm_);
      });
    });
  }
  add_baseline_ratios(results, *options_);
  return results;
}

Results Bench::bench_case(const Case& spec_case, Backends& backends) {
  if (spec_case.is_program()) return bench_program(spec_case, backends);
  const CaseRun run(spec_case, backends, *options_);
  const bool knobs_are_open =
      options_->knobs.empty() && !options_->all_knobs && options_->algorithm != "default";
  std::vector<Results> fields;
  for (Backend& backend : backends.open) {
    if (backend.is_baseline) {
      // A search through its algorithms is wasted on a case that nothing else takes.
      const auto can_run = [](const Results& field) { return field.front().passed(); };
      if (std::ranges::any_of(fields, can_run)) fields.push_back(run.baseline_candidates(backend));
      continue;
    }
    Results challengers;
    for (const Result& candidate : run.candidates(backend, options_->all_knobs)) {
      if (candidate.passed() && candidate.is_vendor() && knobs_are_open) {
        fields.push_back(run.knob_settings(candidate));
      } else if (candidate.passed() && options_->fastest_only && !candidate.is_vendor() &&
                 !candidate.is_own_default) {
        challengers.push_back(candidate);
      } else {
        fields.push_back({candidate});
      }
    }
    if (!challengers.empty()) fields.push_back(std::move(challengers));
  }
  Results results = find_fastest_passing(run, std::move(fields), warm_);
  time_passing(run, results);
  add_baseline_ratios(results, *options_);
  return results;
}

Results Bench::tune_case(const Case& spec_case, Backends& backends) {
  if (spec_case.is_program()) {
    Results results;
    for (const size_t step : distinct_steps(spec_case)) {
      std::ranges::move(tune_case(spec_case.steps[step], backends), std::back_inserter(results));
    }
    return results;
  }
  const CaseRun run(spec_case, backends, *options_);
  std::vector<Results> fields;
  for (Backend& backend : backends.open) fields.push_back(run.candidates(backend, true));
  Results results = find_fastest_passing(run, std::move(fields), warm_);
  time_passing(run, results);
  return results;
}

std::vector<std::string> benchmark_names(const Results& results) {
  std::vector<std::string> names;
  for (const Result& result : results) {
    if (result.timing) names.push_back(benchmark_name(result));
  }
  return names;
}

std::vector<TuningEntry> tuning_entries(const Results& results) {
  std::vector<TuningEntry> entries;
  for (const Result& result : results) {
    if (!result.timing || !result.algorithm) continue;
    entries.push_back({.backend = result.backend->worker->plugin().name,
                       .device = result.backend->device.name,
                       .driver = result.backend->device.driver,
                       .problem = canonical_text(result.spec_case->problem),
                       .algorithm = result.algorithm->name,
                       .library = result.algorithm->library,
                       .knobs = result.algorithm->knobs,
                       .time_us = result.timing->seconds * 1e6});
  }
  return entries;
}

}  // namespace assay::harness
