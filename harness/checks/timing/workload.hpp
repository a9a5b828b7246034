// What a case gives its timer: fresh data, and a verdict on what a timed run made of it.
#pragma once

#include <functional>

#include "harness/checks/candidate.hpp"

namespace assay::harness {

struct TimedSet {
  /// Concludes the candidate if what it left in `after` is wrong.
  std::function<void(Candidate&, const Images& before, const Images& after)> judge;
  /// Does ahead of time the part of that which no candidate changes.
  std::function<void()> run_reference = [] {};
};

struct Workload {
  TimedMemory memory;
  /// How many data sets one measurement can afford to make and judge.
  int64_t affordable_sets = 1;
  bool judging_overwrites_images = false;
  /// Writes a data set that it has not written before.
  std::function<TimedSet(const Images& before)> next_set;
};

/// The case and the options must outlive these.
Workload op_workload(const Case& op, const RunOptions& options);
/// Builds the candidate's program in its worker.
Workload program_workload(const Candidate& candidate, Backends& backends,
                          const RunOptions& options);

}  // namespace assay::harness
