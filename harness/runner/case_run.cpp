#include "harness/runner/case_run.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "assay/op.hpp"
#include "harness/report/dump.hpp"
#include "harness/runner/capacity.hpp"
#include "harness/runner/expected_fault.hpp"
#include "harness/runner/selection.hpp"
#include "harness/worker/interrupt.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::harness {
namespace {

constexpr double base_timeout_seconds = 60;
constexpr double timeout_per_estimate = 20;
/// Stands in for an estimate that the plugin does not give: operations and bytes per second.
constexpr double slow_device_rate = 1e9;

void mark_defaults(Results& results) {
  results.front().is_default = true;
  const auto own = std::ranges::find(results, false, &Result::is_vendor);
  if (own != results.end()) own->is_own_default = true;
}

void record(Result& result, const Judgement& judgement) {
  const double ratio = std::isnan(judgement.error_ratio) ? INFINITY : judgement.error_ratio;
  result.error_ratio = std::max(result.error_ratio.value_or(0), ratio);
  if (!judgement.passed) {
    result.conclude(Verdict::fail, judgement.message);
    result.error_map = judgement.error_map;
  } else if (result.message.empty()) {
    result.message = judgement.message;
  }
}

/// The values of `tensors`, which are the operands from `first` on.
std::vector<reference::Array> gather_operands(const std::vector<Tensor>& tensors, size_t first,
                                              const MemoryMap& memory, const Images& images) {
  std::vector<reference::Array> arrays;
  for (const Tensor& tensor : tensors) {
    const auto [buffer, offset] = memory.operands[first + arrays.size()];
    reference::gather(tensor, images[buffer].data() + offset,
                      arrays.emplace_back(tensor.dtype, tensor.element_count()));
  }
  return arrays;
}

}  // namespace

void attempt(Result& result, const std::function<void()>& step) {
  if (!result.passed()) return;
  try {
    step();
  } catch (const WorkerCrashed& crash) {
    result.conclude(Verdict::crash, crash.what());
  } catch (const WorkerTimedOut& timeout) {
    result.conclude(Verdict::timeout, timeout.what());
  } catch (const std::bad_alloc&) {
    result.conclude(Verdict::skipped, "the host is out of memory");
    result.ran_out_of_memory = true;
  } catch (const Error& error) {
    // Once an algorithm is listed, "unsupported" is a broken promise.
    if (error.status() == Status::unsupported && !result.algorithm) {
      result.conclude(Verdict::unsupported, error.what());
    } else {
      const Verdict verdict = error.status() == Status::out_of_memory  ? Verdict::skipped
                              : error.status() == Status::device_error ? Verdict::crash
                                                                       : Verdict::fail;
      result.conclude(verdict, concat(error.status(), ": ", error.what()));
      result.ran_out_of_memory = verdict == Verdict::skipped;
    }
  }
}

CaseRun::CaseRun(const Case& spec_case, Backends& backends, const RunOptions& options,
                 Trials trials)
    : case_(&spec_case),
      images_(backends.images.get()),
      options_(&options),
      examination_(spec_case.problem, spec_case.oracle(), spec_case.data,
                   data_key(spec_case, options),
                   trials == Trials::stated || spec_case.expected_fault != Status::ok),
      trial_bytes_(examination_.host_bytes()) {
  for (Backend& backend : backends.open) backend.worker->set_problem(spec_case.problem);
}

uint64_t data_key(const Case& spec_case, const RunOptions& options) {
  return stable_hash(concat(options.seed, ":", spec_case.id));
}

double timeout_for(const Result& result, const RunOptions& options, int64_t executions) {
  const auto count = static_cast<double>(executions);
  if (options.timeout_seconds) return *options.timeout_seconds * count;
  if (!result.algorithm) return base_timeout_seconds;
  const Cost cost = result.spec_case->cost();
  const double stated = result.algorithm->estimated_seconds;
  const double estimate =
      stated > 0 && std::isfinite(stated) ? stated : cost.flops / slow_device_rate;
  return base_timeout_seconds +
         timeout_per_estimate * (estimate * count + cost.bytes / slow_device_rate);
}

void CaseRun::skip_if_too_large(Result& result) const {
  const uint64_t workspace_bytes = result.algorithm ? result.algorithm->workspace_bytes : 0;
  // A dump copies the operands and runs the reference again, beside the trial.
  const uint64_t host_bytes = trial_bytes_ * (options_->dump_directory.empty() ? 1 : 2);
  if (const auto lack = lack_of_memory(*case_, *result.backend, workspace_bytes, host_bytes)) {
    result.conclude(Verdict::skipped, *lack);
  }
}

Results CaseRun::list(Backend& backend, const Query& query, const std::string& glob) const {
  Result blank{.spec_case = case_, .backend = &backend};
  Results results;
  skip_if_too_large(blank);
  attempt(blank, [&] {
    for (const Algorithm& algorithm :
         backend.worker->algorithms(query, timeout_for(blank, *options_))) {
      results.emplace_back(blank).algorithm = algorithm;
    }
    if (results.empty()) fail(Status::unsupported, "the plugin lists no algorithm");
  });
  if (!blank.passed()) return {blank};

  mark_defaults(results);
  std::set<std::string> offered;
  for (const Result& result : results) offered.insert(result.algorithm->name);
  std::erase_if(results, [&](const Result& result) {
    return glob == "default" ? !result.is_default : !matches_glob(glob, result.algorithm->name);
  });
  if (results.empty()) {
    blank.conclude(Verdict::unsupported, concat("no algorithm for this case matches '", glob,
                                                "'; it has: ", join(offered)));
    return {blank};
  }
  for (Result& result : results) {
    skip_if_too_large(result);
    if (const auto violation = contract_violation(result.algorithm->contract, case_->problem)) {
      result.conclude(Verdict::fail, "its contract is not allowed: " + *violation);
    }
  }
  return results;
}

Results CaseRun::candidates(Backend& backend, bool all_knobs) const {
  return list(backend,
              {.knobs = options_->knobs,
               .all_knobs = all_knobs,
               .no_vendor = options_->no_vendor,
               .deterministic = options_->deterministic},
              options_->algorithm);
}

Results CaseRun::baseline_candidates(Backend& backend) const {
  return list(backend, {.all_knobs = true, .deterministic = options_->deterministic},
              options_->baseline.value().algorithm);
}

Results CaseRun::knob_settings(const Result& result) const {
  const Algorithm& algorithm = result.algorithm.value();
  Results settings = list(
      *result.backend,
      {.algorithm = algorithm.name, .all_knobs = true, .deterministic = options_->deterministic},
      "*");
  for (Result& setting : settings) {
    const bool is_same = setting.algorithm && setting.algorithm->knobs == algorithm.knobs;
    setting.is_default = is_same && result.is_default;
    setting.is_own_default = is_same && result.is_own_default;
  }
  return settings;
}

Judgement CaseRun::execute_and_judge(const Result& result, Trial& trial,
                                     std::vector<reference::Array>& got) const {
  const Algorithm& algorithm = result.algorithm.value();
  const Images before = images_->before.view(trial.memory());
  const Images after = images_->after.view(trial.memory());
  const auto reply =
      result.backend->worker->execute(algorithm, trial.memory(), timeout_for(result, *options_));
  if (!options_->dump_directory.empty()) {
    got = gather_operands(case_->problem.outputs, case_->problem.inputs.size(), trial.memory(),
                          after);
  }
  if (!reply.workspace_damage.empty()) {
    return {.passed = false, .error_ratio = INFINITY, .message = reply.workspace_damage};
  }
  if (reply.fault != Status::ok || case_->expected_fault != Status::ok) {
    return judge_fault(*case_, reply, trial.memory(), before, after);
  }
  return trial.judge(algorithm.contract, before, after);
}

void CaseRun::dump_if_failed(Result& result, const Trial& trial,
                             const std::vector<reference::Array>& got) const {
  const std::optional<Dump> dump = Dump::of(result, *options_);
  if (!dump || !is_failure(result.verdict, false)) return;
  const MemoryMap& memory = trial.memory();
  result.replay_file = dump->failure(
      gather_operands(case_->problem.inputs, 0, memory, images_->before.view(memory)), got);
}

void CaseRun::run_trial(size_t index, std::unique_ptr<Trial>& trial, Result& result) const {
  if (!result.passed()) return;
  std::vector<reference::Array> got;
  attempt(result, [&] {
    throw_if_interrupted();
    if (!trial) {
      auto made = examination_.trial(index);
      made->prepare(images_->before.view(made->memory()));
      trial = std::move(made);
    }
    Judgement first = execute_and_judge(result, *trial, got);
    if (!first.passed) first.message += concat("; on the data '", trial->name(), "'");
    record(result, first);
    if (!first.passed || index != examination_.repeated_trial() ||
        !result.algorithm->contract.deterministic) {
      return;
    }
    const Judgement repeat = execute_and_judge(result, *trial, got);
    record(result, repeat);
    if (repeat.passed && repeat.digest != first.digest) {
      result.conclude(Verdict::fail,
                      "it declares itself deterministic, but a repeat on the same data gave "
                      "other bits");
    }
  });
  if (trial) dump_if_failed(result, *trial, got);
}

void CaseRun::check(Results& results) const {
  // Even counting the trials takes memory, which a skipped case lacks.
  if (std::ranges::none_of(results, &Result::passed)) return;
  for (size_t index = 0; index < examination_.trial_count(); ++index) {
    std::unique_ptr<Trial> trial;
    for (Result& result : results) run_trial(index, trial, result);
  }
}

void CaseRun::check_here_and_elsewhere(
    Result& result, std::string_view place,
    const std::function<std::vector<reference::Array>()>& execute) const {
  std::unique_ptr<Trial> trial;
  run_trial(0, trial, result);
  if (!result.passed() || case_->expected_fault != Status::ok) return;
  const std::vector<reference::Array> got = execute();

  const Images before = images_->before.view(trial->memory());
  const Images after = images_->after.view(trial->memory());
  trial->prepare(before);
  trial->prepare(after);
  const Problem& problem = case_->problem;
  for (size_t output = 0; output < got.size(); ++output) {
    const auto [buffer, offset] = trial->memory().operands[problem.inputs.size() + output];
    reference::scatter(problem.outputs[output], got[output], after[buffer].data() + offset);
  }
  Judgement judgement = trial->judge(result.algorithm.value().contract, before, after);
  if (!judgement.passed) judgement.message = concat("only ", place, ", ", judgement.message);
  record(result, judgement);
  dump_if_failed(result, *trial, got);
}

void CaseRun::trace(Results& results) const {
  if (case_->expected_fault != Status::ok) return;
  std::optional<MemoryMap> memory;
  for (Result& result : results) {
    attempt(result, [&] {
      if (!memory) memory = prepare_timing_data();
      const auto samples = result.backend->worker->time({result.algorithm.value()}, *memory,
                                                        timeout_for(result, *options_, 2));
      result.step_seconds = {samples.front().device};
    });
  }
}

MemoryMap CaseRun::prepare_timing_data() const {
  const std::unique_ptr<Trial> trial = examination_.timing_trial();
  trial->prepare(images_->before.view(trial->memory()));
  return trial->memory();
}

}  // namespace assay::harness
