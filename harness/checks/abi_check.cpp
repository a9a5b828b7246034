#include "harness/checks/abi_check.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "harness/cases/abi_cases.hpp"
#include "harness/checks/listing.hpp"
#include "harness/executor/run_images.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {
namespace {

/// Most ops need no workspace on any case, so the search for one that does has an end.
constexpr size_t max_workspace_searches = 48;

bool needs_workspace(const Candidate& candidate) {
  return candidate.algorithm && candidate.algorithm->workspace_bytes > 0;
}

bool is_declined(const Candidate& candidate) {
  return candidate.result.status == ResultStatus::unsupported ||
         candidate.result.status == ResultStatus::skipped;
}

/// The backend's algorithms for the most suitable subject that it takes, or why it takes none.
Candidates find_subject(const AbiCase& abi, Backend& backend, const RunOptions& options) {
  Candidates declined;
  Candidates without_workspace;
  size_t searches = 0;
  for (const Case& subject : *abi.subjects) {
    Candidates offered = list_candidates(subject, backend, options, options.all_knobs);
    if (std::ranges::all_of(offered, is_declined)) {
      if (declined.empty()) declined = {offered.front()};
      continue;
    }
    std::erase_if(offered, is_declined);
    if (abi.check != AbiCheck::workspace) return offered;
    if (std::ranges::any_of(offered, needs_workspace)) {
      std::erase_if(offered, std::not_fn(needs_workspace));
      return offered;
    }
    if (without_workspace.empty()) without_workspace = {offered.front()};
    if (++searches == max_workspace_searches) break;
  }
  return without_workspace.empty() ? declined : without_workspace;
}

/// The runs of one check on one subject. A backend's algorithms share their data and reference.
class AbiRuns {
 public:
  AbiRuns(const Case& subject, AbiCheck check, ImagePair& images, const RunOptions& options)
      : traits_(traits_of(check)),
        images_(images),
        options_(options),
        examination_(subject.problem, subject.oracle(), subject.data,
                     subject.data_key(options.seed)) {
    for (size_t control = 0; control < abi_control_runs; ++control) {
      trials_.push_back(examination_.trial(control % examination_.trial_count()));
    }
    for (size_t run = 0; run < abi_control_runs + traits_.judged_runs; ++run) {
      memory_.push_back(trial_of(run).memory());
    }
  }

  void probe(Candidate& candidate) const {
    const std::vector<Images> before = images_of_runs(images_.before, memory_);
    const std::vector<Images> after = images_of_runs(images_.after, memory_);
    for (size_t run = 0; run < memory_.size(); ++run) trial_of(run).prepare(before[run]);
    Worker& worker = *candidate.backend->worker;
    worker.set_problem(candidate.spec_case->problem);
    const std::vector<std::string> breaches =
        worker.probe_abi({traits_.check, candidate.algorithm.value(), memory_},
                         timeout_for(candidate, options_, std::ssize(memory_)));
    if (!breaches.empty()) return candidate.conclude(ResultStatus::fail, join(breaches, "\n"));
    if (traits_.judged_runs > 0) judge(candidate, before, after);
    if (candidate.passed()) record_resolution(candidate);
  }

 private:
  Trial& trial_of(size_t run) const { return *trials_[run % abi_control_runs]; }

  /// The subject's own case says whether that is fine enough. A refusal must be just so.
  void record_resolution(Candidate& candidate) const {
    std::vector<Resolution> outputs(
        traits_.judged_runs > 0 ? candidate.spec_case->problem.outputs.size() : 0);
    for (const std::unique_ptr<Trial>& trial : trials_) {
      trial->refine(candidate.algorithm.value().contract, outputs);
      candidate.result.trials.push_back(trial->name());
    }
    double coarsest = 0;
    for (const Resolution& output : outputs) coarsest = std::max(coarsest, output.value());
    candidate.result.resolution = coarsest;
  }

  void judge(Candidate& candidate, const std::vector<Images>& before,
             const std::vector<Images>& after) const {
    const Contract& contract = candidate.algorithm.value().contract;
    std::vector<uint64_t> digests;
    for (size_t run = 0; run < memory_.size() && candidate.passed(); ++run) {
      const Verdict verdict = trial_of(run).judge(contract, before[run], after[run]);
      digests.push_back(verdict.digest);
      if (!verdict.passed && run < abi_control_runs) {
        candidate.conclude(ResultStatus::skipped, "the result is wrong in ordinary use too");
      } else if (!verdict.passed) {
        candidate.conclude(ResultStatus::fail,
                           concat("only ", traits_.circumstance, ": ", verdict.message));
      } else if (contract.deterministic && verdict.digest != digests[run % abi_control_runs]) {
        candidate.conclude(ResultStatus::fail,
                           concat("it declares itself deterministic, but gave other "
                                  "bits ",
                                  traits_.circumstance));
      }
    }
  }

  const AbiCheckTraits& traits_;
  ImagePair& images_;
  const RunOptions& options_;
  Examination examination_;
  std::vector<std::unique_ptr<Trial>> trials_;
  std::vector<MemoryMap> memory_;
};

}  // namespace

Candidates check_abi(const AbiCase& abi, Backends& backends, const RunOptions& options) {
  const AbiCheck check = abi.check;
  Candidates all;
  for (Backend& backend : backends.open) {
    Candidates candidates = find_subject(abi, backend, options);
    // A refusal is the plugin's, not one algorithm's.
    if (traits_of(check).judged_runs == 0) candidates.resize(1);
    const Case& subject = *candidates.front().spec_case;
    std::optional<AbiRuns> runs;
    for (Candidate& candidate : candidates) {
      attempt(candidate, [&] {
        if (!runs) runs.emplace(subject, check, *backends.images, options);
        runs->probe(candidate);
      });
      if (!candidate.passed())
        candidate.result.message += concat("; on the case '", subject.id, "'");
      candidate.move_to(as_abi_case(subject, check));
      all.push_back(std::move(candidate));
    }
  }
  return all;
}

}  // namespace assay::harness
