#include "harness/checks/candidate.hpp"

#include <cmath>

namespace assay::harness {
namespace {

constexpr double base_timeout_seconds = 60;
/// A callable's first call may compile a whole extension, or tune a kernel.
constexpr double python_timeout_seconds = 300;
constexpr double timeout_per_estimate = 20;
/// Stands in for an estimate that the plugin does not give: operations and bytes per second.
constexpr double slow_device_rate = 1e9;

/// No device is too small for a case of a few megabytes. A plugin that says so has a fault, which a
/// skip would hide.
bool may_not_fit(const Candidate& candidate) {
  constexpr double tiny_bytes = 16 << 20;
  if (candidate.spec_case == nullptr) return false;
  const Problem& problem = candidate.spec_case->problem;
  auto bytes = static_cast<double>(candidate.algorithm ? candidate.algorithm->workspace_bytes : 0);
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    bytes += static_cast<double>(problem.operand(operand).span_bytes());
  }
  const auto device_bytes = static_cast<double>(candidate.backend->device.memory_bytes);
  return bytes > tiny_bytes || (device_bytes > 0 && bytes > device_bytes / 16);
}

bool is_in_python(const Candidate& candidate) {
  return candidate.backend != nullptr && candidate.backend->worker->plugin().is_python;
}

}  // namespace

void attempt(Candidate& candidate, const std::function<void()>& step) {
  if (!candidate.passed()) return;
  try {
    step();
  } catch (const WorkerCrashed& crash) {
    candidate.conclude(ResultStatus::crash, crash.what());
  } catch (const WorkerTimedOut& timeout) {
    candidate.conclude(ResultStatus::timeout, timeout.what());
  } catch (const std::bad_alloc&) {
    candidate.conclude(ResultStatus::skipped, "the host is out of memory");
    candidate.ran_out_of_memory = true;
  } catch (const Error& error) {
    const bool is_python = is_in_python(candidate);
    // Once an algorithm is listed, "unsupported" is a broken promise.
    if (error.status() == Status::unsupported && (!candidate.algorithm || is_python)) {
      candidate.conclude(ResultStatus::unsupported, error.what());
    } else if (error.status() == Status::internal_error && is_python) {
      candidate.conclude(ResultStatus::fail, error.what());
    } else if (error.status() == Status::unavailable) {
      // The machine lacks something, such as room on a disk to build the kernel in.
      candidate.conclude(ResultStatus::skipped, error.what());
    } else if (error.status() == Status::out_of_memory) {
      const bool is_excused = may_not_fit(candidate);
      candidate.conclude(
          is_excused ? ResultStatus::skipped : ResultStatus::fail,
          concat(error.status(), ": ", error.what(),
                 is_excused ? "" : "; the case is far smaller than the device's memory"));
      candidate.ran_out_of_memory = true;
    } else {
      candidate.conclude(
          error.status() == Status::device_error ? ResultStatus::crash : ResultStatus::fail,
          concat(error.status(), ": ", error.what()));
    }
  }
}

double timeout_for(const Candidate& candidate, const RunOptions& options, int64_t executions) {
  const auto count = static_cast<double>(executions);
  if (options.timeout_seconds) return *options.timeout_seconds * count;
  const double base = is_in_python(candidate) ? python_timeout_seconds : base_timeout_seconds;
  if (!candidate.algorithm) return base;
  const Cost cost = candidate.spec_case->cost();
  const double stated = candidate.algorithm->estimated_seconds;
  const double estimate =
      stated > 0 && std::isfinite(stated) ? stated : cost.flops / slow_device_rate;
  return base + timeout_per_estimate * (estimate * count + cost.bytes / slow_device_rate);
}

}  // namespace assay::harness
