#include "harness/checks/op_check.hpp"

#include <algorithm>
#include <cmath>

#include "harness/checks/dump.hpp"
#include "harness/checks/expected_fault.hpp"
#include "harness/executor/interrupt.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::harness {
namespace {

void record(Candidate& candidate, const Judgement& judgement) {
  const double ratio = std::isnan(judgement.error_ratio) ? INFINITY : judgement.error_ratio;
  candidate.result.error_ratio = std::max(candidate.result.error_ratio.value_or(0), ratio);
  if (!judgement.passed) {
    candidate.conclude(ResultStatus::fail, judgement.message);
    candidate.result.error_map = judgement.error_map;
  } else if (candidate.result.message.empty()) {
    candidate.result.message = judgement.message;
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

OpCheck::OpCheck(const Case& spec_case, Backends& backends, const RunOptions& options,
                 Trials trials)
    : case_(&spec_case),
      images_(backends.images.get()),
      options_(&options),
      examination_(spec_case.problem, spec_case.oracle(), spec_case.data,
                   spec_case.data_key(options.seed),
                   trials == Trials::stated || spec_case.expected_fault != Status::ok) {
  for (Backend& backend : backends.open) backend.worker->set_problem(spec_case.problem);
}

Judgement OpCheck::execute_and_judge(const Candidate& candidate, Trial& trial,
                                     std::vector<reference::Array>& got) const {
  const Algorithm& algorithm = candidate.algorithm.value();
  const Images before = images_->before.view(trial.memory());
  const Images after = images_->after.view(trial.memory());
  const auto reply = candidate.backend->worker->execute(algorithm, trial.memory(),
                                                        timeout_for(candidate, *options_));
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

void OpCheck::dump_if_failed(Candidate& candidate, const Trial& trial,
                             const std::vector<reference::Array>& got) const {
  const std::optional<Dump> dump = Dump::of(candidate, *options_);
  if (!dump || !is_failure(candidate.result.status, false)) return;
  const MemoryMap& memory = trial.memory();
  candidate.result.replay = dump->failure(
      gather_operands(case_->problem.inputs, 0, memory, images_->before.view(memory)), got);
}

void OpCheck::run_trial(size_t index, std::unique_ptr<Trial>& trial, Candidate& candidate) const {
  if (!candidate.passed()) return;
  std::vector<reference::Array> got;
  attempt(candidate, [&] {
    throw_if_interrupted();
    if (!trial) {
      auto made = examination_.trial(index);
      made->prepare(images_->before.view(made->memory()));
      trial = std::move(made);
    }
    Judgement first = execute_and_judge(candidate, *trial, got);
    if (!first.passed) first.message += concat("; on the data '", trial->name(), "'");
    record(candidate, first);
    if (!first.passed || index != examination_.repeated_trial() ||
        !candidate.algorithm->contract.deterministic) {
      return;
    }
    const Judgement repeat = execute_and_judge(candidate, *trial, got);
    record(candidate, repeat);
    if (repeat.passed && repeat.digest != first.digest) {
      candidate.conclude(ResultStatus::fail,
                         "it declares itself deterministic, but a repeat on the same data gave "
                         "other bits");
    }
  });
  if (trial) dump_if_failed(candidate, *trial, got);
}

void OpCheck::check(Candidates& candidates) const {
  // Even counting the trials takes memory, which a skipped case lacks.
  if (std::ranges::none_of(candidates, &Candidate::passed)) return;
  for (size_t index = 0; index < examination_.trial_count(); ++index) {
    std::unique_ptr<Trial> trial;
    for (Candidate& candidate : candidates) run_trial(index, trial, candidate);
  }
}

void OpCheck::check_here_and_elsewhere(
    Candidate& candidate, std::string_view place,
    const std::function<std::vector<reference::Array>()>& execute) const {
  std::unique_ptr<Trial> trial;
  run_trial(0, trial, candidate);
  if (!candidate.passed() || case_->expected_fault != Status::ok) return;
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
  Judgement judgement = trial->judge(candidate.algorithm.value().contract, before, after);
  if (!judgement.passed) judgement.message = concat("only ", place, ", ", judgement.message);
  record(candidate, judgement);
  dump_if_failed(candidate, *trial, got);
}

MemoryMap OpCheck::prepare_timing_data() const {
  const std::unique_ptr<Trial> trial = examination_.timing_trial();
  trial->prepare(images_->before.view(trial->memory()));
  return trial->memory();
}

}  // namespace assay::harness
