#include "backends/opencl/api.hpp"

#include <algorithm>
#include <array>

#include "assay/error.hpp"

namespace assay::opencl {
namespace {

struct KnownCode {
  cl_int code;
  const char* meaning;
  Status status;
};

constexpr auto known_codes = std::to_array<KnownCode>({
    {CL_DEVICE_NOT_AVAILABLE, "the device is not available", Status::unavailable},
    {CL_COMPILER_NOT_AVAILABLE, "the device has no compiler", Status::unavailable},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device is out of memory", Status::out_of_memory},
    {CL_OUT_OF_HOST_MEMORY, "the host is out of memory", Status::out_of_memory},
    {CL_INVALID_BUFFER_SIZE, "the buffer is too large for the device", Status::out_of_memory},
    {CL_OUT_OF_RESOURCES, "out of resources, or a kernel faulted", Status::device_error},
    {CL_PROFILING_INFO_NOT_AVAILABLE, "the queue does not profile", Status::unsupported},
    {CL_INVALID_VALUE, "a value or a range is invalid", Status::invalid_argument},
    {CL_INVALID_DEVICE, "the device is invalid", Status::invalid_argument},
    {CL_INVALID_CONTEXT, "the context is invalid or another one", Status::invalid_argument},
    {CL_INVALID_MEM_OBJECT, "the buffer is invalid", Status::invalid_argument},
    {CL_INVALID_ARG_SIZE, "an argument has the wrong size", Status::internal_error},
    {CL_INVALID_ARG_INDEX, "there are too many arguments", Status::internal_error},
    {CL_INVALID_KERNEL_ARGS, "an argument is missing", Status::internal_error},
    {CL_INVALID_KERNEL_NAME, "the program has no such kernel", Status::internal_error},
    {CL_INVALID_WORK_GROUP_SIZE, "the work-group size is invalid", Status::internal_error},
});

}  // namespace

void fail_call(cl_int code, const char* action) {
  const auto* known = std::ranges::find(known_codes, code, &KnownCode::code);
  if (known == known_codes.end()) {
    fail(Status::device_error, "OpenCL could not ", action, " (error ", code, ")");
  }
  fail(known->status, "OpenCL could not ", action, ": ", known->meaning, " (error ", code, ")");
}

}  // namespace assay::opencl
