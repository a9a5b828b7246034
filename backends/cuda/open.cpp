#include "backends/cuda/open.hpp"

#include <algorithm>
#include <iterator>

#include "backends/cuda/nvrtc.hpp"
#include "backends/cuda/properties.hpp"

namespace assay::cuda {
namespace {

std::vector<CUdevice> all_devices() {
  int count = 0;
  check(driver().cuDeviceGetCount(&count), "count devices");
  if (count == 0) fail(Status::unavailable, "the NVIDIA driver has no device");
  nvrtc_version();  // Without the compiler no device is of use.
  std::vector<CUdevice> devices(count);
  for (int index = 0; index < count; ++index) {
    check(driver().cuDeviceGet(&devices[index], index), "find a device");
  }
  return devices;
}

OpenDevice open_in_host_context(const ContextOptions& options) {
  const Driver& api = driver();
  const Owned<CUcontext> borrowed(static_cast<CUcontext>(options.native_context), [](CUcontext) {});
  const ContextScope scope(borrowed.get());
  CUdevice device = 0;
  check(api.cuCtxGetDevice(&device), "use the host's context");
  return {borrowed, device};
}

/// The CUDA runtime uses the primary context too, so a host's cudaMalloc and streams work in it.
Owned<CUcontext> primary_context(CUdevice device) {
  CUcontext context = nullptr;
  check(driver().cuDevicePrimaryCtxRetain(&context, device), "open a device");
  return {context, [device](CUcontext) { driver().cuDevicePrimaryCtxRelease(device); }};
}

}  // namespace

std::vector<DeviceInfo> device_infos() {
  std::vector<DeviceInfo> infos;
  std::ranges::transform(all_devices(), std::back_inserter(infos), info_of);
  return infos;
}

OpenDevice open_device(const ContextOptions& options) {
  if (options.native_context != nullptr) return open_in_host_context(options);
  const std::vector<CUdevice> found = all_devices();
  if (options.device_index >= found.size()) {
    fail(Status::unavailable, "there is no CUDA device ", options.device_index, "; the last is ",
         found.size() - 1);
  }
  const CUdevice device = found[options.device_index];
  return {primary_context(device), device};
}

}  // namespace assay::cuda
