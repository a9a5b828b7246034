// Timing what has passed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "assay/tuning.hpp"
#include "harness/bench/benchmark_driver.hpp"
#include "harness/runner/case_run.hpp"

namespace assay::harness {

class Bench {
 public:
  /// With `warm`, the device's cache is not flushed between samples.
  Bench(Backends& backends, const RunOptions& options, BenchmarkDriver& driver, bool warm)
      : backends_(&backends), options_(&options), driver_(&driver), warm_(warm) {}

  /// Checks and times every selected algorithm; a vendor's at its fastest knobs.
  Results bench_case(const Case& spec_case);
  /// Finds and times each backend's fastest algorithm and knobs that pass; of a program, for each
  /// distinct step.
  Results tune_case(const Case& spec_case);

 private:
  void time_passing(const CaseRun& run, Results& results);
  Results bench_program(const Case& program);
  void time_one(Result& result, const BenchmarkDriver::Sampler& sampler);
  std::optional<double> least_seconds(Backend& backend, const Case& spec_case);
  std::optional<double> limit(Backend& backend, const request::MeasureLimit& probe);

  Backends* backends_;
  const RunOptions* options_;
  BenchmarkDriver* driver_;
  bool warm_;
  std::map<std::tuple<const Backend*, Limit, DType, Math>, std::optional<double>> limits_;
};

/// The timed results of `tune_case`. Of several for one key, the last wins when they are merged.
std::vector<TuningEntry> tuning_entries(const Results& results);

}  // namespace assay::harness
