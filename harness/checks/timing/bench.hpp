// Timing what has passed.
#pragma once

#include <string>
#include <vector>

#include "harness/checks/timing/benchmark_driver.hpp"
#include "harness/checks/timing/timer.hpp"
#include "harness/checks/timing/tuning_store.hpp"

namespace assay::harness {

/// One serves all jobs.
class Bench {
 public:
  Bench(const RunOptions& options, BenchmarkDriver& driver)
      : options_(&options), driver_(&driver) {}

  /// Checks and times every selected algorithm; a vendor's at its fastest knobs, and of the
  /// baseline's only the fastest.
  Candidates bench_case(const Case& spec_case, Backends& backends);
  /// Finds, times and stores each backend's fastest algorithm and knobs that pass; of a program,
  /// for each distinct step.
  Candidates tune_case(const Case& spec_case, Backends& backends, TuningStore& tuning);

 private:
  Candidates bench_op(const Case& op, Backends& backends);
  Candidates bench_program(const Case& program, Backends& backends, const Backend* only = nullptr);
  /// Where the baseline lacks a user's op, it runs the op's definition in its place.
  Candidates bench_definition(const Candidate& unsupported, Backends& backends);
  /// Each field is a set of rivals. Returns, field by field, the fastest that passes, timed, after
  /// those that failed on the way.
  Candidates race(const Case& op, std::vector<Candidates> fields, Backends& backends);
  void measure_each(Workload& workload, Candidates& candidates, Backends& backends);
  /// The caller has its turn on the device, which comes before the locks that are taken here.
  void measure(Timer& timer, Candidate& candidate);

  const RunOptions* options_;
  BenchmarkDriver* driver_;
};

/// Those that Google Benchmark knows the timed results by, in order.
std::vector<std::string> benchmark_names(const std::vector<Result>& results);

}  // namespace assay::harness
