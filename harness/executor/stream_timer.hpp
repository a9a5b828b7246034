// Timing executions by a plugin's events, and holding those to the wall clock.
#pragma once

#include <functional>
#include <vector>

#include "assay/host.hpp"
#include "harness/executor/protocol.hpp"

namespace assay::harness {

class StreamTimer {
 public:
  /// `enqueue` starts one execution. `stream` must outlive the timer.
  StreamTimer(const host::Stream& stream, std::function<void()> enqueue)
      : stream_(stream), enqueue_(std::move(enqueue)) {}

  Sample take(bool warm, bool hold, int64_t executions = 1) const;
  /// Gives the samples the wall clock's times if that contradicts their events. It may execute
  /// again.
  void verify(std::vector<Sample>& samples) const;

 private:
  bool events_are_credible(const std::vector<Sample>& samples) const;

  const host::Stream& stream_;
  std::function<void()> enqueue_;
};

}  // namespace assay::harness
