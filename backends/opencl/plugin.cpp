// The entry point of libassay_opencl.so.
#include "backends/opencl/clblast.hpp"
#include "backends/opencl/device.hpp"

namespace assay::opencl {
namespace {

class Backend final : public author::Backend {
 public:
  std::string name() const override { return "opencl"; }
  std::string version() const override { return ASSAY_VERSION; }
  Definer presumed_definer() const override { return Definer::assay; }
  std::vector<DeviceInfo> devices() override { return device_infos(); }

  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    auto device = std::make_unique<Device>(open_device(options), options);
#ifdef ASSAY_CLBLAST_PATH
    device->add_vendor(make_clblast(*device, options));
#endif
    return device;
  }
};

}  // namespace
}  // namespace assay::opencl

ASSAY_PLUGIN(assay::opencl::Backend)
