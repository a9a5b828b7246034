// Taking samples of a case's candidates, on data that changes and with outputs that are judged.
#pragma once

#include <vector>

#include "harness/checks/timing/workload.hpp"

namespace assay::harness {

/// It uses the job's images, so no check may run while it is in use. The arguments must outlive it.
class Timer {
 public:
  /// On a GPU, a time moves by some tenths of a microsecond with the pages that its buffers have.
  /// A measurement of so many samples moves the buffers as it goes.
  static constexpr int64_t short_kernel_samples = 64;

  Timer(Workload& workload, Backends& backends, const RunOptions& options)
      : workload_(workload), backends_(backends), options_(options) {}

  /// Builds and uploads what a first sample would, while other jobs may still use the device.
  void get_ready(const Candidate& candidate);
  /// The same for the reference that a large case's measurements share.
  void run_reference() const;
  /// Quick samples, of which nothing is judged: they rank rivals, and are never reported.
  std::vector<Sample> survey(const Candidate& candidate, int64_t count);
  /// Samples of work that was done. If it was not, concludes the candidate and gives none.
  std::vector<Sample> measure(Candidate& candidate, int64_t count);

 private:
  void write_sets(int64_t count);
  int64_t placements_for(const Candidate& candidate, int64_t samples) const;
  request::Time request_for(const Candidate& candidate, int64_t samples, int64_t data_sets) const;
  std::vector<Sample> send(const Candidate& candidate, const request::Time& request) const;
  std::vector<Sample> take_and_judge(Candidate& candidate, const request::Time& request);

  Workload& workload_;
  Backends& backends_;
  const RunOptions& options_;
  std::vector<TimedSet> sets_;  ///< Those in the images, but for the first.
};

}  // namespace assay::harness
