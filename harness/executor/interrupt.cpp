#include "harness/executor/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "harness/record/run.hpp"

namespace assay::harness {
namespace {

/// On the monotonic clock; 0 before any signal.
std::atomic<int64_t> first_signal_ms = 0;
std::atomic<bool> was_warned = false;

void note_signal(int /*signal*/) {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  const int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000 + 1;
  int64_t first_ms = 0;
  // Tools such as `timeout` send a signal twice in a row, which is no sign of impatience.
  if (!first_signal_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms >= 1000) {
    ::_exit(interrupted_exit_status);
  }
}

/// These repeat by themselves, or come before a SIGTERM, so they never end the process.
void note_warning_signal(int /*signal*/) { was_warned = true; }

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
  action.sa_handler = note_warning_signal;
  for (const int signal : {SIGUSR1, SIGUSR2, SIGXCPU}) ::sigaction(signal, &action, nullptr);
  for (const int signal : {SIGHUP, SIGPIPE}) {
    struct sigaction inherited {};
    ::sigaction(signal, nullptr, &inherited);
    // As under nohup.
    if (inherited.sa_handler != SIG_IGN) ::sigaction(signal, &action, nullptr);
  }
}

bool is_interrupted() { return first_signal_ms != 0 || was_warned; }

void throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted();
}

}  // namespace assay::harness
