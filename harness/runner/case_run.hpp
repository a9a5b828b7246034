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
  enum class Trials { all, stated };
  CaseRun(const Case& spec_case, Backends& backends, const RunOptions& options,
          Trials trials = Trials::all);

  /// A passing result for each algorithm that the options select and that fits, best guess first;
  /// if there is none, one result that says why.
  Results candidates(Backend& backend, bool all_knobs) const;
  /// The same, for each knob setting of each algorithm that --baseline names.
  Results baseline_candidates(Backend& backend) const;
  /// The same, for each knob setting of one result's algorithm.
  Results knob_settings(const Result& result) const;

  /// Puts the results that still pass through every trial. They share its data and reference.
  void check(Results& results) const;
  /// Puts a result through the first trial. Unless that is to end in a fault, it then judges the
  /// outputs that `execute` gets from the same inputs in another place.
  void check_here_and_elsewhere(
      Result& result, std::string_view place,
      const std::function<std::vector<reference::Array>()>& execute) const;
  /// Times one execution of each result that still passes.
  void trace(Results& results) const;

  /// Writes random real data to the `before` images.
  MemoryMap prepare_timing_data() const;
  const RunOptions& options() const { return *options_; }
  const Case& spec_case() const { return *case_; }

 private:
  Results list(Backend& backend, const Query& query, const std::string& glob) const;
  void skip_if_too_large(Result& result) const;
  /// `trial` is made and prepared if it is null.
  void run_trial(size_t index, std::unique_ptr<Trial>& trial, Result& result) const;
  Judgement execute_and_judge(const Result& result, Trial& trial,
                              std::vector<reference::Array>& got) const;
  void dump_if_failed(Result& result, const Trial& trial,
                      const std::vector<reference::Array>& got) const;

  const Case* case_;
  ImagePair* images_;
  const RunOptions* options_;
  Examination examination_;
  uint64_t trial_bytes_;
};

/// Selects the case's random data.
uint64_t data_key(const Case& spec_case, const RunOptions& options);
/// The time limit for that many executions of a result's algorithm.
double timeout_for(const Result& result, const RunOptions& options, int64_t executions = 1);

/// Runs a step for a result that still passes. If the step throws, that concludes the result.
void attempt(Result& result, const std::function<void()>& step);

}  // namespace assay::harness
