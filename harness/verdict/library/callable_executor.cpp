#include "harness/verdict/library/callable_executor.hpp"

#include "assay/fault.hpp"

namespace assay::harness {

DefaultFloatEnvironment::DefaultFloatEnvironment() {
  std::fegetenv(&callers_);
  std::fesetenv(FE_DFL_ENV);
}

DefaultFloatEnvironment::~DefaultFloatEnvironment() { std::fesetenv(&callers_); }

void DefaultFloatEnvironment::leave_for(const std::function<void()>& work) const {
  std::fesetenv(&callers_);
  work();
  std::fesetenv(FE_DFL_ENV);
}

CallableExecutor::CallableExecutor(const Kernel& kernel, const Contract& contract,
                                   const Memory& memory, const DefaultFloatEnvironment& environment,
                                   const MemoryMap& sizes)
    : kernel_(kernel), contract_(contract), memory_(memory), environment_(environment) {
  for (const uint64_t bytes : sizes.buffer_bytes) {
    before_.emplace_back(images_.emplace_back(bytes));
    after_.emplace_back(images_.emplace_back(bytes));
    size_t room = bytes + operand_alignment;
    void* start = blocks_.emplace_back(memory.allocate(room)).get();
    if (start == nullptr) fail(Status::out_of_memory, "cannot allocate ", room, " bytes");
    buffers_.push_back(static_cast<std::byte*>(std::align(operand_alignment, bytes, start, room)));
  }
}

ExecutionReport CallableExecutor::execute(const MemoryMap& memory, bool reads_back) {
  std::vector<void*> operands;
  for (const auto& [buffer, offset] : memory.operands)
    operands.push_back(buffers_[buffer] + offset);
  ExecutionReport report;
  environment_.leave_for([&] {
    for (size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
      memory_.copy(buffers_[buffer], before_[buffer].data(), before_[buffer].size());
    }
    try {
      kernel_(operands);
    } catch (const Error& error) {
      if (!is_data_fault(error.status())) throw;
      report = {error.status(), error.what()};
    }
    // Also where nothing is judged, one copy waits for the kernel before its inputs change.
    for (size_t buffer = 0; buffer < (reads_back ? buffers_.size() : 1); ++buffer) {
      memory_.copy(after_[buffer].data(), buffers_[buffer], reads_back ? after_[buffer].size() : 1);
    }
  });
  return report;
}

}  // namespace assay::harness
