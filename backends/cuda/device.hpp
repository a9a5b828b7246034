// One CUDA device, in its primary context or the host's own.
#pragma once

#include <utility>

#include "backends/common/runtime/fault_record.hpp"
#include "backends/common/runtime/recipe_device.hpp"
#include "backends/cuda/compiler.hpp"
#include "backends/cuda/open.hpp"

namespace assay::cuda {

class Device : public backend::RecipeDevice {
 public:
  Device(OpenDevice open, const ContextOptions& options);

  DeviceInfo info() const override;
  std::unique_ptr<author::Stream> create_stream(std::optional<void*> native) override;
  void* allocate(uint64_t bytes) override;
  void release(void* buffer) noexcept override;
  const backend::DeviceTraits& traits() const override { return traits_; }
  author::Plan load(std::span<const backend::Launch> launches) override;

  CUcontext context() const { return context_.get(); }
  CUdevice handle() const { return device_; }
  Compiler& compiler() { return compiler_; }
  backend::FaultRecordPool& fault_records() { return fault_records_; }
  void add_vendor(std::unique_ptr<backend::Vendor> vendor) {
    vendors_.push_back(std::move(vendor));
  }

 private:
  std::span<const std::unique_ptr<backend::Vendor>> vendors() const override { return vendors_; }

  Owned<CUcontext> context_;
  CUdevice device_;
  backend::DeviceTraits traits_;
  Compiler compiler_;
  std::vector<std::unique_ptr<backend::Vendor>> vendors_;
  backend::FaultRecordPool fault_records_{*this};
};

}  // namespace assay::cuda
