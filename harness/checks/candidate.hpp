// One algorithm of one backend, while it is being checked on one case.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/cases/case.hpp"
#include "harness/checks/options.hpp"
#include "harness/record/result.hpp"

namespace assay::harness {

/// The case and the backend must outlive it.
struct Candidate {
  const Case* spec_case = nullptr;
  Backend* backend = nullptr;
  std::optional<Algorithm> algorithm;      ///< None if the backend offered none.
  std::vector<Algorithm> step_algorithms;  ///< Of a program; `algorithm` then sums them up.
  /// What the checks have found: its `pass` means "so far". `results_of` adds the rest.
  Result result;
  bool ran_out_of_memory = false;            ///< Though the case seemed to fit.
  std::shared_ptr<const Case> derived_case;  ///< Owns a `spec_case` that is in no spec.

  bool passed() const { return result.status == ResultStatus::pass; }
  bool is_vendor() const { return algorithm && algorithm->is_vendor(); }
  void conclude(ResultStatus status, std::string why) {
    result.status = status;
    result.message = std::move(why);
    if (passed()) return;
    result.timing = {};
    result.trace.clear();
  }
  void note(const std::string& remark) {
    result.message += (result.message.empty() ? "" : "; ") + remark;
  }
  /// Gives the result a case that the candidate owns.
  void move_to(Case derived) {
    derived_case = std::make_shared<const Case>(std::move(derived));
    spec_case = derived_case.get();
  }
};

using Candidates = std::vector<Candidate>;

/// Runs a step for a candidate that still passes. If the step throws, that concludes its result.
void attempt(Candidate& candidate, const std::function<void()>& step);

/// The time limit for that many executions of a candidate's algorithm.
double timeout_for(const Candidate& candidate, const RunOptions& options, int64_t executions = 1);

}  // namespace assay::harness
