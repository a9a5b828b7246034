// One launch of a recipe, compiled and ready to enqueue.
#pragma once

#include <mutex>
#include <vector>

#include "backends/common/runtime/address.hpp"
#include "backends/opencl/compiler.hpp"

namespace assay::opencl {

class LoadedLaunch {
 public:
  LoadedLaunch(const backend::Launch& launch, Compiler& compiler, backend::AddressBook& addresses);

  /// Thread-safe.
  void enqueue(cl_command_queue queue, const author::Execution& execution, Binding fault_record);

 private:
  /// The buffer is argument `index`, and its byte offset the next.
  struct BufferArgument {
    cl_uint index;
    backend::Address address;
  };

  std::mutex mutex_;  ///< Arguments are state of the kernel object, until it has been enqueued.
  cl::Kernel kernel_;
  std::vector<BufferArgument> buffers_;
  size_t group_size_;
  size_t item_count_;
};

}  // namespace assay::opencl
