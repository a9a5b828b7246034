#include "harness/python/extension/all_streams.hpp"

#include <dlfcn.h>

#include "assay/error.hpp"

namespace assay::python {
namespace {

constexpr unsigned event_without_time = 2;  // CU_EVENT_DISABLE_TIMING
constexpr void* default_stream = nullptr;

/// These few calls take only handles and integers, so the package builds without the toolkit.
template <class... Arguments>
int try_driver(const char* name, Arguments... arguments) {
  static void* const driver = ::dlopen("libcuda.so.1", RTLD_NOW);
  const auto function = reinterpret_cast<int (*)(Arguments...)>(::dlsym(driver, name));
  if (function == nullptr) {
    fail(Status::unavailable, "the NVIDIA driver lacks ", name,
         "; it must be of CUDA 12.5 or later");
  }
  return function(arguments...);
}

template <class... Arguments>
void call_driver(const char* name, Arguments... arguments) {
  const int result = try_driver(name, arguments...);
  if (result == 0) return;
  const char* reason = "an unknown error";
  try_driver("cuGetErrorString", result, &reason);
  fail(Status::device_error, "CUDA reported in ", name, ": ", reason);
}

}  // namespace

AllStreams::AllStreams(int device_index) {
  call_driver("cuDeviceGet", &device_, device_index);
  call_driver("cuCtxGetCurrent", &earlier_context_);
  call_driver("cuDevicePrimaryCtxRetain", &context_, device_);
  call_driver("cuCtxSetCurrent", context_);
  call_driver("cuEventCreate", &forked_, event_without_time);
  call_driver("cuEventCreate", &joined_, event_without_time);
}

AllStreams::~AllStreams() {
  try_driver("cuEventDestroy_v2", forked_);
  try_driver("cuEventDestroy_v2", joined_);
  try_driver("cuCtxSetCurrent", earlier_context_);
  try_driver("cuDevicePrimaryCtxRelease_v2", device_);
}

void AllStreams::fork() const {
  call_driver("cuEventRecord", forked_, default_stream);
  call_driver("cuCtxWaitEvent", context_, forked_);
}

void AllStreams::join() const {
  call_driver("cuCtxRecordEvent", context_, joined_);
  call_driver("cuStreamWaitEvent", default_stream, joined_, 0U);
}

void AllStreams::synchronize() const { call_driver("cuCtxSynchronize"); }

}  // namespace assay::python
