// The device, memory, queues and timing of a plugin whose kernels are OpenCL C.
// Link Assay::author_opencl.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "assay/author.hpp"
#include "assay/device_fault.hpp"
#include "assay/opencl_kernel.hpp"

namespace assay::author {

/// It outlives its candidates and plans.
class OpenClDevice : public Interface {
 public:
  virtual cl_context context() const = 0;
  virtual cl_device_id id() const = 0;
  /// Builds OpenCL C 1.2 through the kernel caches. An error is thrown with the compiler's log.
  virtual OpenClKernel compile(std::string_view source, const std::string& entry) = 0;
};

/// Buffers are cl_mem. On a device that flushes subnormals, every contract is made to say so.
class OpenClBackend : public Backend {
 public:
  std::vector<DeviceInfo> devices() override;
  std::unique_ptr<Device> open(const ContextOptions& options) override;

  /// As Device::candidates.
  virtual std::vector<Candidate> candidates(const Problem& problem, OpenClDevice& device) = 0;
};

/// Of the stream that a plan is given. All of the plan's work must go to it.
cl_command_queue opencl_queue(Stream& stream);
/// The DeviceFault in which a kernel on that stream reports bad data. Call it in each execution.
Binding opencl_fault_record(Stream& stream);

/// `action` completes "OpenCL could not ...".
void check_opencl(cl_int code, const char* action);

}  // namespace assay::author
