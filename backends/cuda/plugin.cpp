// The entry point of libassay_cuda.so.
#include "backends/cuda/device.hpp"
#include "backends/cuda/vendor/vendors.hpp"

namespace assay::cuda {
namespace {

class Backend final : public author::Backend {
 public:
  std::string name() const override { return "cuda"; }
  std::string version() const override { return ASSAY_VERSION; }
  Definer presumed_definer() const override { return Definer::assay; }
  std::vector<DeviceInfo> devices() override { return device_infos(); }

  std::unique_ptr<author::Device> open(const ContextOptions& options) override {
    auto device = std::make_unique<Device>(open_device(options), options);
#ifdef ASSAY_CUBLASLT_PATH
    device->add_vendor(make_cublaslt(*device, options));
#endif
#ifdef ASSAY_CUDNN_PATH
    device->add_vendor(make_cudnn(*device, options));
#endif
    return device;
  }
};

}  // namespace
}  // namespace assay::cuda

ASSAY_PLUGIN(assay::cuda::Backend)
