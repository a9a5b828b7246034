// Timing what has passed.
#pragma once

#include <string>
#include <vector>

#include "assay/tuning.hpp"
#include "harness/bench/benchmark_driver.hpp"
#include "harness/runner/case_run.hpp"

namespace assay::harness {

/// One serves all jobs.
class Bench {
 public:
  /// With `warm`, the device's cache is not flushed between samples.
  Bench(const RunOptions& options, BenchmarkDriver& driver, bool warm)
      : options_(&options), driver_(&driver), warm_(warm) {}

  /// Checks and times every selected algorithm; a vendor's at its fastest knobs, and of the
  /// baseline's only the fastest.
  Results bench_case(const Case& spec_case, Backends& backends);
  /// Finds and times each backend's fastest algorithm and knobs that pass; of a program, for each
  /// distinct step.
  Results tune_case(const Case& spec_case, Backends& backends);

 private:
  void time_passing(const CaseRun& run, Results& results);
  Results bench_program(const Case& program, Backends& backends);
  /// The caller must have its turn on the device, since that comes before the locks taken here.
  void time_one(Result& result, const BenchmarkDriver::Sampler& sampler);

  const RunOptions* options_;
  BenchmarkDriver* driver_;
  bool warm_;
};

/// Those that Google Benchmark knows the timed results by, in order.
std::vector<std::string> benchmark_names(const Results& results);

/// The timed results of `tune_case`. Of several for one key, the last wins when they are merged.
std::vector<TuningEntry> tuning_entries(const Results& results);

}  // namespace assay::harness
