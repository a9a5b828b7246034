// Assay::author_opencl: the OpenCL backend's device, with an author's algorithms in place of its
// own.
#include <mutex>
#include <utility>

#include "assay/author_opencl.hpp"
#include "backends/opencl/stream.hpp"

namespace assay::author {
namespace {

class DeviceForAuthor final : public OpenClDevice {
 public:
  explicit DeviceForAuthor(opencl::Device& device) : device_(device) {}

  cl_context context() const override { return device_.context()(); }
  cl_device_id id() const override { return device_.handle()(); }
  OpenClKernel compile(std::string_view source, const std::string& entry) override {
    cl::Kernel kernel = device_.compiler().kernel(std::string(source), entry);
    return OpenClKernel(std::exchange(kernel(), nullptr));
  }

 private:
  opencl::Device& device_;
};

class DeviceWithAuthorsKernels final : public opencl::Device {
 public:
  DeviceWithAuthorsKernels(OpenClBackend& backend, const ContextOptions& options)
      : opencl::Device(opencl::open_device(options), options), backend_(backend) {}

  std::vector<Candidate> candidates(const Problem& problem, const Query& /*query*/) override {
    std::vector<Candidate> found = backend_.candidates(problem, for_author_);
    for (Candidate& candidate : found) {
      candidate.algorithm.contract.flushes_subnormals |=
          traits().flushes_subnormals && may_meet_subnormals(problem);
      candidate.build = [this, build = std::move(candidate.build)] {
        fault_records().stock();
        return build();
      };
    }
    return found;
  }

 private:
  OpenClBackend& backend_;
  DeviceForAuthor for_author_{*this};
};

}  // namespace

struct OpenClKernel::State {
  std::mutex mutex;  ///< Arguments are state of the kernel object, until it has been enqueued.
  cl::Kernel kernel;
};

OpenClKernel::OpenClKernel(cl_kernel kernel) : state_(std::make_shared<State>()) {
  state_->kernel = kernel;
}

void OpenClKernel::enqueue(Stream& stream, const OpenClGrid& grid,
                           std::initializer_list<Argument> arguments) const {
  const size_t axes = grid.global.size();
  if (axes < 1 || axes > 3 || (!grid.local.empty() && grid.local.size() != axes)) {
    fail(Status::internal_error, "a grid has ", axes, " global and ", grid.local.size(),
         " local sizes; expected 1 to 3 global ones, and as many local ones or none");
  }
  const std::lock_guard lock(state_->mutex);
  cl_uint index = 0;
  const auto set_next = [&](size_t bytes, const void* value) {
    const cl_int code = state_->kernel.setArg(index++, bytes, value);
    if (code != CL_SUCCESS) opencl::fail_call(code, concat("set parameter ", index).c_str());
  };
  for (const Argument& given : arguments) {
    if (given.is_binding) {
      const Binding binding = *static_cast<const Binding*>(given.value);
      cl_mem memory = opencl::memory_of(binding);
      set_next(sizeof(cl_mem), &memory);
      set_next(sizeof(cl_ulong), &binding.offset);
    } else {
      set_next(given.bytes, given.value);
    }
  }
  check_opencl(clEnqueueNDRangeKernel(
                   opencl_queue(stream), state_->kernel(), axes, nullptr, grid.global.data(),
                   grid.local.empty() ? nullptr : grid.local.data(), 0, nullptr, nullptr),
               "enqueue a kernel");
}

std::vector<DeviceInfo> OpenClBackend::devices() { return opencl::device_infos(); }

std::unique_ptr<Device> OpenClBackend::open(const ContextOptions& options) {
  return std::make_unique<DeviceWithAuthorsKernels>(*this, options);
}

cl_command_queue opencl_queue(Stream& stream) { return opencl::queue_of(stream); }

Binding opencl_fault_record(Stream& stream) {
  return static_cast<opencl::Stream&>(stream).bind_fault_record();
}

void check_opencl(cl_int code, const char* action) { opencl::check(code, action); }

}  // namespace assay::author
