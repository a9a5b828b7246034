// Runs a callable in this process, on memory of the caller's choice.
#pragma once

#include <cfenv>

#include "harness/verdict/executor.hpp"

namespace assay::harness {

/// A program that is linked with -ffast-math flushes subnormals, and a kernel may change the
/// rounding mode. While this lives, the reference computes in the default environment.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment();
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;
  ~DefaultFloatEnvironment();

  /// Runs `work` in the caller's own environment.
  void leave_for(const std::function<void()>& work) const;

 private:
  std::fenv_t callers_{};
};

class CallableExecutor : public Executor {
 public:
  /// All must outlive this.
  CallableExecutor(const Kernel& kernel, const Contract& contract, const Memory& memory,
                   const DefaultFloatEnvironment& environment, const MemoryMap& sizes);

  const Images& before() const { return before_; }
  const Images& after() const { return after_; }

  Contract contract() const override { return contract_; }
  ExecutionReport execute(const MemoryMap& memory, bool reads_back) override;

 private:
  const Kernel& kernel_;
  const Contract& contract_;
  const Memory& memory_;
  const DefaultFloatEnvironment& environment_;
  std::vector<reference::Buffer<std::byte>> images_;
  Images before_, after_;
  std::vector<std::shared_ptr<void>> blocks_;
  std::vector<std::byte*> buffers_;  ///< An aligned address in each block.
};

}  // namespace assay::harness
