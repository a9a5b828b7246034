// Several cases at once, each on a thread with workers of its own.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <optional>

#include "harness/checks/candidate.hpp"
#include "harness/schedule/job_gate.hpp"

namespace assay::harness {

struct NumberedCase {
  size_t number;  ///< Its place among the cases of the run.
  Case spec_case;
};

/// All jobs call these at once.
struct Work {
  /// A job's next case, or nothing if it is done.
  std::function<std::optional<NumberedCase>(size_t job)> next;
  std::function<Candidates(const Case&, Backends&)> check;
  /// Gets the results of each case that was not interrupted.
  std::function<void(size_t number, std::vector<Result>)> done;
  /// Gets each failure to end a worker.
  std::function<void(Result)> failed_to_end;
};

class Jobs {
 public:
  /// Opens the first job's backends, and throws as `open_backends`. `options` must outlive this.
  /// With no `wanted` count, takes one that suits the machine.
  Jobs(const RunOptions& options, std::optional<uint64_t> wanted, uint64_t case_count);

  size_t count() const { return jobs_.size(); }
  /// The first job's. The others have the same labels, but maybe other devices.
  Backends& backends() { return jobs_.front().backends; }

  /// Returns when the work is done, or at an interrupt. What one job throws stops all of them, and
  /// is passed on.
  void run(const Work& work);

 private:
  struct Job {
    explicit Job(Resources& resources) : gate(resources) {}
    JobGate gate;
    Backends backends;
    Semaphore::Permit machine;  ///< Even an idle worker holds memory, so none lives without this.
  };
  void run_job(size_t index, const Work& work);
  bool open(size_t index);
  void run_cases(size_t index, const Work& work);
  Candidates check(Job& job, const Case& spec_case, const Work& work);
  void rejoin(Job& job, const Work& work, bool alone);
  void end_workers(Job& job, const Work& work);

  const RunOptions& options_;
  Resources resources_;
  std::deque<Job> jobs_;
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace assay::harness
