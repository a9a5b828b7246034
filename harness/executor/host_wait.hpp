// How busy the host is, as this process feels it.
#pragma once

#include "harness/executor/stopwatch.hpp"

namespace assay::harness {

class HostWait {
 public:
  /// Since this was made: how long the process's threads were ready to run with no core to run on,
  /// over the time that has passed.
  double share() const;

 private:
  static double seconds_waited();

  double waited_before_ = seconds_waited();
  Stopwatch elapsed_;
};

}  // namespace assay::harness
