#include "backends/cuda/driver.hpp"

#include "backends/cuda/nvrtc.hpp"

namespace assay::cuda {
namespace {

std::string describe_result(const Driver& api, CUresult result) {
  const char* name = nullptr;
  const char* meaning = nullptr;
  api.cuGetErrorName(result, &name);
  api.cuGetErrorString(result, &meaning);
  if (name == nullptr || meaning == nullptr) return concat("error ", static_cast<int>(result));
  return concat(meaning, " (", name, ")");
}

/// An old driver also lacks some of Driver's functions, which would say less.
struct DriverVersion {
  backend::SharedLibrary library{"libcuda.so.1"};
  ASSAY_IMPORT(cuDriverGetVersion);
};

/// A driver loads what any NVRTC of its own major version, or of an earlier one, compiles.
void refuse_old_driver() {
  int version = 0;
  if (DriverVersion().cuDriverGetVersion(&version) != CUDA_SUCCESS) return;  // cuInit says why.
  if (version / 1000 >= CUDA_VERSION / 1000) return;
  const int compiler = nvrtc_version();
  fail(Status::unavailable, "it is for CUDA ", cuda_version_text(version), ", too old for NVRTC ",
       cuda_version_text(compiler), "; install a driver for CUDA ", compiler / 1000,
       ", or build Assay with an older toolkit");
}

Driver start_driver() {
  try {
    refuse_old_driver();
    Driver api;
    const CUresult result = api.cuInit(0);
    if (result != CUDA_SUCCESS) fail(Status::unavailable, describe_result(api, result));
    return api;
  } catch (const Error& error) {
    fail(Status::unavailable, "no usable NVIDIA driver: ", error.what());
  }
}

Status status_of(CUresult result) {
  switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY: return Status::out_of_memory;
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_INVALID_HANDLE:
    case CUDA_ERROR_INVALID_CONTEXT: return Status::invalid_argument;
    case CUDA_ERROR_NO_DEVICE:
    case CUDA_ERROR_INVALID_DEVICE:
    case CUDA_ERROR_DEVICE_UNAVAILABLE: return Status::unavailable;
    case CUDA_ERROR_NOT_FOUND:
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: return Status::internal_error;
    // This takes in the sticky errors, such as an illegal address, that end a context's life.
    default: return Status::device_error;
  }
}

}  // namespace

const Driver& driver() {
  // Never destroyed: a host may release its handles from its own static destructors.
  static const Driver* const api = new Driver(start_driver());
  return *api;
}

void fail_call(CUresult result, const char* action) {
  fail(status_of(result), "CUDA could not ", action, ": ", describe_result(driver(), result));
}

ContextScope::ContextScope(CUcontext context) noexcept {
  CUcontext current = nullptr;
  driver().cuCtxGetCurrent(&current);
  pushed_ = current != context && driver().cuCtxPushCurrent(context) == CUDA_SUCCESS;
}

ContextScope::~ContextScope() {
  CUcontext popped = nullptr;
  if (pushed_) driver().cuCtxPopCurrent(&popped);
}

}  // namespace assay::cuda
