// The CUDA driver API, with its results as exceptions and its handles owned.
#pragma once

#include <cuda.h>

#include <memory>
#include <type_traits>

#include "assay/device.hpp"
#include "backends/common/runtime/shared_library.hpp"

namespace assay::cuda {

struct Driver {
  backend::SharedLibrary library{"libcuda.so.1"};
  ASSAY_IMPORT(cuInit);
  ASSAY_IMPORT(cuDriverGetVersion);
  ASSAY_IMPORT(cuGetErrorName);
  ASSAY_IMPORT(cuGetErrorString);
  ASSAY_IMPORT(cuDeviceGet);
  ASSAY_IMPORT(cuDeviceGetCount);
  ASSAY_IMPORT(cuDeviceGetName);
  ASSAY_IMPORT(cuDeviceGetUuid);
  ASSAY_IMPORT(cuDeviceGetAttribute);
  ASSAY_IMPORT(cuDeviceTotalMem);
  ASSAY_IMPORT(cuDevicePrimaryCtxRetain);
  ASSAY_IMPORT(cuDevicePrimaryCtxRelease);
  ASSAY_IMPORT(cuCtxGetCurrent);
  ASSAY_IMPORT(cuCtxGetDevice);
  ASSAY_IMPORT(cuCtxPushCurrent);
  ASSAY_IMPORT(cuCtxPopCurrent);
  ASSAY_IMPORT(cuStreamCreate);
  ASSAY_IMPORT(cuStreamDestroy);
  ASSAY_IMPORT(cuStreamSynchronize);
  ASSAY_IMPORT(cuStreamIsCapturing);
  ASSAY_IMPORT(cuEventCreate);
  ASSAY_IMPORT(cuEventDestroy);
  ASSAY_IMPORT(cuEventRecord);
  ASSAY_IMPORT(cuEventSynchronize);
  ASSAY_IMPORT(cuEventElapsedTime);
  ASSAY_IMPORT(cuMemAlloc);
  ASSAY_IMPORT(cuMemFree);
  ASSAY_IMPORT(cuMemHostAlloc);
  ASSAY_IMPORT(cuMemFreeHost);
  ASSAY_IMPORT(cuMemcpyHtoDAsync);
  ASSAY_IMPORT(cuMemcpyDtoHAsync);
  ASSAY_IMPORT(cuMemsetD8Async);
  ASSAY_IMPORT(cuModuleLoadData);
  ASSAY_IMPORT(cuModuleUnload);
  ASSAY_IMPORT(cuModuleGetFunction);
  ASSAY_IMPORT(cuFuncGetAttribute);
  ASSAY_IMPORT(cuFuncSetAttribute);
  ASSAY_IMPORT(cuLaunchKernel);
  ASSAY_IMPORT(cuLaunchKernelEx);
  ASSAY_IMPORT(cuTensorMapEncodeTiled);
  ASSAY_IMPORT(cuTensorMapEncodeIm2col);
};

/// Started. If there is no driver or no device, throws Status::unavailable with the reason.
const Driver& driver();

[[noreturn]] void fail_call(CUresult result, const char* action);

/// `action` completes "CUDA could not ...".
inline void check(CUresult result, const char* action) {
  if (result != CUDA_SUCCESS) fail_call(result, action);
}

/// Makes a context current on this thread, and puts the host's own back afterwards.
/// It never throws, so that destructors can use it; a bad context fails the calls made under it.
class ContextScope {
 public:
  explicit ContextScope(CUcontext context) noexcept;
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;
  ~ContextScope();

 private:
  bool pushed_ = false;
};

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// `destroy` will be called with `context` current.
template <class Handle, class Destroy>
Owned<Handle> own_in(CUcontext context, Handle handle, Destroy destroy) {
  return {handle, [context, destroy](Handle owned) {
            const ContextScope scope(context);
            destroy(owned);
          }};
}

inline CUdeviceptr device_pointer(Binding binding) {
  return reinterpret_cast<CUdeviceptr>(binding.buffer) + binding.offset;
}

}  // namespace assay::cuda
