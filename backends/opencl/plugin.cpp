// The entry point of libassay_opencl.so.
#include <algorithm>

#include "backends/opencl/device.hpp"
#include "backends/opencl/properties.hpp"

namespace assay::opencl {
namespace {

std::unique_ptr<Device> open_in_host_context(const ContextOptions& options) {
  const cl::Context context(static_cast<cl_context>(options.native_context), /*retainObject=*/true);
  for (const cl::Device& device : context.getInfo<CL_CONTEXT_DEVICES>()) {
    if (options.native_device == nullptr || options.native_device == device()) {
      return std::make_unique<Device>(context, device, options);
    }
  }
  fail(Status::invalid_argument, "the host's device is not in the host's context");
}

class Backend final : public author::Backend {
 public:
  std::string name() const override { return "opencl"; }
  std::string version() const override { return ASSAY_VERSION; }

  std::vector<DeviceInfo> devices() override {
    std::vector<DeviceInfo> infos;
    std::ranges::transform(all_devices(), std::back_inserter(infos), info_of);
    return infos;
  }

  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    if (options.native_context != nullptr) return open_in_host_context(options);
    const std::vector<cl::Device> found = all_devices();
    if (options.device_index >= found.size()) {
      fail(Status::unavailable, "there is no OpenCL device ", options.device_index,
           "; the last is ", found.size() - 1);
    }
    const cl::Device& device = found[options.device_index];
    return std::make_unique<Device>(
        create<cl::Context>("create a context", device, nullptr, nullptr, nullptr), device,
        options);
  }
};

}  // namespace
}  // namespace assay::opencl

ASSAY_PLUGIN(assay::opencl::Backend)
