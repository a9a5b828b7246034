#include "backends/opencl/launch.hpp"

namespace assay::opencl {

LoadedLaunch::LoadedLaunch(const backend::Launch& launch, Compiler& compiler,
                           backend::AddressBook& addresses)
    : kernel_(compiler.kernel(launch.kernel.text(Runtime::opencl), launch.kernel.entry)),
      group_size_(launch.group_size),
      item_count_(group_size_ * launch.groups) {
  cl_uint index = 0;
  for (const backend::Argument& argument : launch.arguments) {
    if (const auto* place = std::get_if<backend::Place>(&argument)) {
      buffers_.push_back({index, addresses.address_of(*place)});
      index += 2;
    } else {
      const auto& bytes = std::get<backend::Bytes>(argument);
      check(kernel_.setArg(index++, bytes.size(), bytes.data()), "set a kernel's argument");
    }
  }
}

void LoadedLaunch::enqueue(cl_command_queue queue, const author::Execution& execution,
                           Binding fault_record) {
  const std::lock_guard lock(mutex_);
  for (const auto& [index, address] : buffers_) {
    const Binding binding = address.resolve(execution, fault_record);
    cl_mem memory = memory_of(binding);
    check(kernel_.setArg(index, sizeof(cl_mem), &memory), "bind a buffer");
    check(kernel_.setArg(index + 1, cl_ulong{binding.offset}), "bind a buffer's offset");
  }
  check(clEnqueueNDRangeKernel(queue, kernel_(), 1, nullptr, &item_count_, &group_size_, 0, nullptr,
                               nullptr),
        "enqueue a kernel");
}

}  // namespace assay::opencl
