// Timing what has passed.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "assay/tuning.hpp"
#include "harness/checks/op_check.hpp"
#include "harness/checks/timing/benchmark_driver.hpp"

namespace assay::harness {

/// One serves all jobs.
class Bench {
 public:
  Bench(const RunOptions& options, BenchmarkDriver& driver)
      : options_(&options), driver_(&driver) {}

  /// Checks and times every selected algorithm; a vendor's at its fastest knobs, and of the
  /// baseline's only the fastest.
  Candidates bench_case(const Case& spec_case, Backends& backends);
  /// Finds and times each backend's fastest algorithm and knobs that pass; of a program, for each
  /// distinct step.
  Candidates tune_case(const Case& spec_case, Backends& backends);
  /// What `tune_case` has found since the last call.
  std::vector<TuningEntry> take_tuning_entries();

 private:
  void time_passing(const OpCheck& run, Candidates& candidates);
  Candidates bench_op(const Case& op, Backends& backends);
  Candidates bench_program(const Case& program, Backends& backends);
  /// The caller must have its turn on the device, since that comes before the locks taken here.
  void time_one(Candidate& candidate, const Sampler& sampler);

  const RunOptions* options_;
  BenchmarkDriver* driver_;
  std::mutex tuned_mutex_;
  std::vector<TuningEntry> tuned_;
};

/// Those that Google Benchmark knows the timed results by, in order.
std::vector<std::string> benchmark_names(const std::vector<Result>& results);

}  // namespace assay::harness
