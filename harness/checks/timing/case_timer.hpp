// Timing several results of one case on the same data.
#pragma once

#include <functional>
#include <optional>

#include "harness/checks/op_check.hpp"
#include "harness/checks/timing/samples.hpp"

namespace assay::harness {

/// It uses the case's images, so no check may run while it is in use.
class CaseTimer {
 public:
  explicit CaseTimer(const OpCheck& run) : run_(&run) {}

  /// Calls `time` on each result that has passed so far. Plans are built first, and a backend's
  /// results are then timed in one turn: waiting for other jobs to leave a device takes longer
  /// than most samples.
  void each(Candidates& candidates, const std::function<void(Candidate&, const Sampler&)>& time);

 private:
  const OpCheck* run_;
  std::optional<MemoryMap> memory_;
};

}  // namespace assay::harness
