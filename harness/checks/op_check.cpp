#include "harness/checks/op_check.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "harness/checks/dump.hpp"
#include "harness/executor/interrupt.hpp"
#include "harness/verdict/compare.hpp"
#include "reference/arrays/indexing.hpp"

namespace assay::harness {
namespace {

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

void record(Candidate& candidate, const Verdict& verdict) {
  Result& result = candidate.result;
  if (!verdict.trials.empty()) result.trials = verdict.trials;
  // It crashed, or never began. But a wrong result stands, whatever became of the runs after it.
  if (!candidate.passed() && verdict.message.empty()) return;
  if (!verdict.message.empty()) candidate.ran_out_of_memory = false;
  result.error_ratio = std::isnan(verdict.error_ratio) ? INFINITY : verdict.error_ratio;
  result.error_map = verdict.error_map;
  if (verdict.passed || verdict.inconclusive) result.resolution = verdict.resolution;
  if (verdict.passed) return;
  candidate.conclude(verdict.inconclusive ? ResultStatus::inconclusive : ResultStatus::fail,
                     verdict.message);
}

/// A candidate's algorithm, in its backend's worker.
class WorkerExecutor : public Executor {
 public:
  WorkerExecutor(Candidate& candidate, const Problem& problem, ImagePair& images,
                 const RunOptions& options)
      : candidate_(candidate), problem_(problem), images_(images), options_(options) {}

  Contract contract() const override { return candidate_.algorithm.value().contract; }

  ExecutionReport execute(const MemoryMap& memory, bool reads_back) override {
    memory_ = memory;
    ExecutionReport report = candidate_.backend->worker->execute(
        {candidate_.algorithm.value(), memory, reads_back}, timeout_for(candidate_, options_));
    if (reads_back && !options_.dump_directory.empty()) {
      got_ = gather_operands(problem_.outputs, problem_.inputs.size(), memory,
                             images_.after.view(memory));
    }
    return report;
  }

  bool attempt(const std::function<void()>& part) override {
    memory_.reset();
    harness::attempt(candidate_, [&] {
      throw_if_interrupted();
      part();
    });
    if (memory_ && is_failure(candidate_.result.status, false)) on_failure();
    got_.clear();
    return candidate_.passed();
  }

  void on_failure() override {
    const std::optional<Dump> dump = Dump::of(candidate_, options_);
    if (!dump || candidate_.result.replay) return;
    const MemoryMap& memory = memory_.value();
    candidate_.result.replay = dump->failure(
        gather_operands(problem_.inputs, 0, memory, images_.before.view(memory)), got_);
  }

 private:
  Candidate& candidate_;
  const Problem& problem_;
  ImagePair& images_;
  const RunOptions& options_;
  std::optional<MemoryMap> memory_;    ///< Of the last execution in this part.
  std::vector<reference::Array> got_;  ///< For a dump: judging may overwrite the images.
};

}  // namespace

OpCheck::OpCheck(const Case& spec_case, Backends& backends, const RunOptions& options,
                 Trials trials)
    : case_(&spec_case),
      images_(backends.images.get()),
      options_(&options),
      examination_(spec_case.problem, spec_case.oracle(), spec_case.data,
                   spec_case.data_key(options.seed), trials == Trials::stated,
                   spec_case.expected_fault) {
  for (Backend& backend : backends.open) backend.worker->set_problem(spec_case.problem);
}

std::vector<Verdict> OpCheck::examine(std::span<Candidate> candidates) const {
  const MemoryMap memory = examination_.memory();
  Images before, after;
  std::deque<WorkerExecutor> executors;
  std::vector<Executor*> all;
  for (Candidate& candidate : candidates) {
    attempt(candidate, [&] {
      before = images_->before.view(memory);
      after = images_->after.view(memory);
    });
    all.push_back(&executors.emplace_back(candidate, case_->problem, *images_, *options_));
  }
  // Even counting the trials takes memory, which a skipped case lacks.
  if (std::ranges::none_of(candidates, &Candidate::passed)) return std::vector<Verdict>(all.size());
  return examination_.examine(all, before, after);
}

void OpCheck::check(Candidates& candidates) const {
  const std::vector<Verdict> verdicts = examine(candidates);
  for (size_t index = 0; index < verdicts.size(); ++index)
    record(candidates[index], verdicts[index]);
}

void OpCheck::check_here_and_elsewhere(
    Candidate& candidate, std::string_view place,
    const std::function<std::vector<reference::Array>()>& execute) const {
  const auto failed = [](const Verdict& verdict) {
    return !verdict.passed && !verdict.inconclusive;
  };
  const Verdict here = examine({&candidate, 1}).front();
  if (!candidate.passed() || failed(here) || case_->expected_fault != Status::ok) {
    return record(candidate, here);
  }
  const std::vector<reference::Array> got = execute();
  if (digest_of(got) == here.digest) return record(candidate, here);

  Verdict there = examination_.judge(candidate.algorithm.value().contract, got);
  there.error_ratio = std::max(there.error_ratio, here.error_ratio);
  if (failed(there)) {
    there.message = concat("only ", place, ", ", there.message);
    if (const std::optional<Dump> dump = Dump::of(candidate, *options_)) {
      candidate.result.replay = dump->failure(examination_.trial(0)->inputs(), got);
    }
  }
  record(candidate, there);
}

}  // namespace assay::harness
