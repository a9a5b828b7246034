#include "backends/opencl/open.hpp"

#include <algorithm>
#include <iterator>

#include "backends/opencl/properties.hpp"

namespace assay::opencl {
namespace {

OpenDevice open_in_host_context(const ContextOptions& options) {
  const cl::Context context(static_cast<cl_context>(options.native_context), /*retainObject=*/true);
  for (const cl::Device& device : context.getInfo<CL_CONTEXT_DEVICES>()) {
    if (options.native_device == nullptr || options.native_device == device()) {
      return {context, device};
    }
  }
  fail(Status::invalid_argument, "the host's device is not in the host's context");
}

}  // namespace

std::vector<DeviceInfo> device_infos() {
  std::vector<DeviceInfo> infos;
  std::ranges::transform(all_devices(), std::back_inserter(infos), info_of);
  return infos;
}

OpenDevice open_device(const ContextOptions& options) {
  if (options.native_context != nullptr) return open_in_host_context(options);
  const std::vector<cl::Device> found = all_devices(options.cache_directory);
  if (options.device_index >= found.size()) {
    fail(Status::unavailable, "there is no OpenCL device ", options.device_index, "; the last is ",
         found.size() - 1);
  }
  const cl::Device& device = found[options.device_index];
  return {create<cl::Context>("create a context", device, nullptr, nullptr, nullptr), device};
}

}  // namespace assay::opencl
