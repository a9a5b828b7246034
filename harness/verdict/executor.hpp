// What an examination needs of whatever runs a kernel: this process, or a worker with a plugin.
#pragma once

#include <functional>
#include <string>

#include "harness/verdict/memory.hpp"

namespace assay::harness {

/// What one execution showed, beside its buffers.
struct ExecutionReport {
  Status fault = Status::ok;  ///< A bad index or length that the kernel reported.
  std::string fault_message;
  std::string workspace_damage;
};

class Executor {
 public:
  virtual ~Executor() = default;

  virtual Contract contract() const = 0;
  /// Copies the `before` images to the kernel's buffers, which stay where they are from call to
  /// call, and runs it once. If `reads_back`, it then copies the buffers to the `after` images.
  virtual ExecutionReport execute(const MemoryMap& memory, bool reads_back) = 0;

  /// Runs a part of this kernel's examination. An executor that catches errors here, to let the
  /// others go on, returns false to leave.
  virtual bool attempt(const std::function<void()>& part) {
    part();
    return true;
  }
  /// The last execution was wrong. The `before` images still hold its inputs.
  virtual void on_failure() {}
};

}  // namespace assay::harness
