// One case on its way through the backends: finding algorithms, and checking them.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "harness/runner/result.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

class CaseRun {
 public:
  CaseRun(const Case& spec_case, Backends& backends, const RunOptions& options);

  /// A passing result for each algorithm that the options select and that fits, best guess first;
  /// if there is none, one result that says why.
  Results candidates(Backend& backend, bool all_knobs) const;
  /// The same, for each knob setting of one result's algorithm.
  Results knob_settings(const Result& result) const;

  /// Puts the results that still pass through every trial. They share its data and reference.
  void check(Results& results) const;

  /// Writes random real data to the `before` images.
  MemoryMap prepare_timing_data() const;
  /// The time limit for that many executions of a result's algorithm.
  double timeout_for(const Result& result, int64_t executions = 1) const;

  const Case& spec_case() const { return *case_; }

 private:
  Results list(Backend& backend, const Query& query, const std::string& glob) const;
  void skip_if_too_large(Result& result) const;
  void run_trial(size_t index, Results& results) const;
  Judgement execute_and_judge(const Result& result, Trial& trial) const;

  const Case* case_;
  ImagePair* images_;
  const RunOptions* options_;
  Examination examination_;
};

/// Runs a step for a result that still passes. If the step throws, that concludes the result.
void attempt(Result& result, const std::function<void()>& step);

/// Checks every selected algorithm of every backend.
Results check_case(const Case& spec_case, Backends& backends, const RunOptions& options);

}  // namespace assay::harness
