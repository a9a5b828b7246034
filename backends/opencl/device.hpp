// One OpenCL device, in the plugin's context or the host's.
#pragma once

#include <utility>

#include "backends/common/runtime/fault_record.hpp"
#include "backends/common/runtime/recipe_device.hpp"
#include "backends/opencl/compiler.hpp"
#include "backends/opencl/open.hpp"

namespace assay::opencl {

class Device : public backend::RecipeDevice {
 public:
  Device(OpenDevice open, const ContextOptions& options);

  DeviceInfo info() const override;
  std::unique_ptr<author::Stream> create_stream(std::optional<void*> native) override;
  void* allocate(uint64_t bytes) override;
  void release(void* buffer) noexcept override;
  const backend::DeviceTraits& traits() const override { return traits_; }
  author::Plan load(std::span<const backend::Launch> launches) override;

  const cl::Context& context() const { return context_; }
  const cl::Device& handle() const { return device_; }
  Compiler& compiler() { return compiler_; }
  backend::FaultRecordPool& fault_records() { return fault_records_; }
  void add_vendor(std::unique_ptr<backend::Vendor> vendor) {
    vendors_.push_back(std::move(vendor));
  }

 private:
  std::span<const std::unique_ptr<backend::Vendor>> vendors() const override { return vendors_; }
  std::vector<backend::Recipe> recipes(const Problem& problem, const Query& query) override;
  /// Builds the recipe's kernels, to ask whether the device can launch them as planned.
  bool can_launch(const backend::Recipe& recipe);
  cl::CommandQueue adopt_queue(void* native) const;

  cl::Context context_;
  cl::Device device_;
  backend::DeviceTraits traits_;
  Compiler compiler_;
  std::vector<std::unique_ptr<backend::Vendor>> vendors_;
  backend::FaultRecordPool fault_records_{*this};
};

}  // namespace assay::opencl
