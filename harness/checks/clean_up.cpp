#include "harness/checks/clean_up.hpp"

#include <algorithm>

#include "harness/checks/op_check.hpp"
#include "harness/checks/repro.hpp"

namespace assay::harness {
namespace {

/// A copy of `like` with the status of the clean-up alone.
Candidate clean_up_after(const Candidate& like, const RunOptions& options) {
  Candidate outcome{like.spec_case, like.backend, like.algorithm};
  attempt(outcome, [&] { like.backend->worker->clean_up(timeout_for(outcome, options)); });
  return outcome;
}

void blame(Candidate& candidate, const Result& trouble) {
  const std::string earlier =
      candidate.passed() ? "" : "; before that: " + candidate.result.message;
  candidate.conclude(trouble.status, trouble.message + earlier);
}

/// Runs each algorithm again by itself. False if none then has trouble.
bool blame_each_alone(const std::vector<Algorithm>& suspects, const Candidate& like,
                      Candidates& candidates, Backends& backends, const RunOptions& options) {
  bool has_found = false;
  for (const Algorithm& suspect : suspects) {
    Candidates alone{{like.spec_case, like.backend, suspect}};
    OpCheck(*like.spec_case, backends, options).check(alone);
    const Candidate outcome = clean_up_after(alone.front(), options);
    if (outcome.passed()) continue;
    has_found = true;
    const auto own = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
      return candidate.backend == like.backend && candidate.algorithm &&
             candidate.algorithm->name == suspect.name &&
             candidate.algorithm->knobs == suspect.knobs;
    });
    // A rival that lost the race has had no result so far.
    blame(own == candidates.end() ? candidates.emplace_back(alone.front()) : *own, outcome.result);
  }
  return has_found;
}

}  // namespace

void clean_up(Candidates& candidates, Backends& backends, const RunOptions& options) {
  for (Backend& backend : backends.open) {
    const auto first = std::ranges::find(candidates, &backend, &Candidate::backend);
    if (first == candidates.end()) continue;
    const std::vector<Algorithm> suspects = backend.worker->planned();
    const Candidate outcome = clean_up_after(*first, options);
    if (outcome.passed()) continue;
    const bool is_op = std::holds_alternative<OpCase>(outcome.spec_case->kind);
    if (is_op && suspects.size() > 1 &&
        blame_each_alone(suspects, outcome, candidates, backends, options))
      continue;
    for (Candidate& candidate : candidates) {
      const bool has_run = candidate.algorithm && candidate.result.status != ResultStatus::skipped;
      if (candidate.backend == &backend && has_run) blame(candidate, outcome.result);
    }
  }
}

std::vector<Result> shut_down(Backends& backends, const RunOptions& options) {
  std::vector<Result> failures;
  for (Backend& backend : backends.open) {
    Candidate outcome{.backend = &backend};
    attempt(outcome, [&] { backend.worker->shut_down(); });
    if (outcome.passed()) continue;
    Result& result = failures.emplace_back(outcome.result);
    result.case_id = shutdown_id;
    result.backend = backend.label;
    result.device = backend.device.name;
    result.driver = backend.device.driver;
    result.seed = options.seed;
    result.is_trivial = true;
    result.repro = repro_of_run(outcome, options);
  }
  return failures;
}

}  // namespace assay::harness
