// Timing several results of one case on the same data.
#pragma once

#include <functional>
#include <optional>

#include "harness/bench/benchmark_driver.hpp"
#include "harness/runner/case_run.hpp"

namespace assay::harness {

/// It uses the case's images, so no check may run while it is in use.
class CaseTimer {
 public:
  /// With `warm`, the device's cache is not flushed between samples.
  CaseTimer(const CaseRun& run, bool warm) : run_(&run), warm_(warm) {}

  /// Calls `time` on each result that has passed so far. Plans are built first, and a backend's
  /// results are then timed in one turn: waiting for other jobs to leave a device takes longer
  /// than most samples.
  void each(Results& results,
            const std::function<void(Result&, const BenchmarkDriver::Sampler&)>& time);

 private:
  const CaseRun* run_;
  bool warm_;
  std::optional<MemoryMap> memory_;
};

}  // namespace assay::harness
