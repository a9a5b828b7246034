// A worker process: starting it, exchanging messages with it, and saying how it ended.
#pragma once

#include <sys/types.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/executor/channel.hpp"
#include "harness/executor/shared_images.hpp"

namespace assay::harness {

/// The first argument of an executable that is started as a worker.
inline constexpr std::string_view worker_argument = "--worker";

class WorkerCrashed : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class WorkerTimedOut : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct WorkerCommand {
  std::string program;  ///< A fork alone would not do: PoCL hangs in one.
  std::vector<std::string> words{"assay"};
  /// In place of a program: a socket to a running process, which is sent a worker's descriptors.
  /// That process is not ours to end, so it has no time limit.
  std::optional<int> caller;
};

class WorkerProcess {
 public:
  WorkerProcess(const WorkerCommand& command, const ImagePair& images);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  /// After WorkerCrashed, WorkerTimedOut or Interrupted, the process is gone.
  std::string exchange(std::string_view request, double timeout_seconds);

 private:
  bool has_ended();
  /// Gives the process a moment to end by itself, then kills it. False if it had to be killed.
  bool end(double grace_seconds);

  Channel channel_;
  pid_t id_ = 0;  ///< 0 for a caller.
  std::optional<int> wait_status_;
};

}  // namespace assay::harness
