// Which job runs which case.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "harness/cases/case.hpp"

namespace assay::harness {

/// Neighbouring cases share kernels, which two jobs would both compile. So a job gets a whole spec
/// file, and only when none is left the far half of what another job has yet to do.
class CaseDealer {
 public:
  CaseDealer(const std::vector<Case>& cases, size_t job_count);

  /// The index of the job's next case. Any thread may call it.
  std::optional<size_t> next(size_t job);

 private:
  struct Stretch {
    size_t begin = 0;
    size_t end = 0;
    size_t size() const { return end - begin; }
  };
  std::mutex mutex_;
  std::deque<Stretch> undealt_;
  std::vector<Stretch> hands_;
};

}  // namespace assay::harness
