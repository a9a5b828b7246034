// The signals that ask a run to end, as an exception, so that a run can still report what it has.
#pragma once

#include <array>
#include <csignal>
#include <exception>

namespace assay::harness {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// Batch schedulers send the last three as a warning that a job's time is nearly up.
inline constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};

/// A further SIGINT or SIGTERM, a second or more after the first, ends the process at once.
void catch_interrupts();
bool is_interrupted();
void throw_if_interrupted();

}  // namespace assay::harness
