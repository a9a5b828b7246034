#include "backends/cuda/device.hpp"

#include <utility>

#include "backends/cuda/launch.hpp"
#include "backends/cuda/properties.hpp"
#include "backends/cuda/stream.hpp"

namespace assay::cuda {

Device::Device(OpenDevice open, const ContextOptions& options)
    : context_(std::move(open.context)),
      device_(open.device),
      traits_(traits_of(device_, options)),
      compiler_(context_.get(), info_of(device_), traits_, options) {}

DeviceInfo Device::info() const { return info_of(device_); }

std::unique_ptr<author::Stream> Device::create_stream(std::optional<void*> native) {
  if (native) {
    const Owned<CUstream> borrowed(static_cast<CUstream>(*native), [](CUstream) {});
    return std::make_unique<Stream>(*this, borrowed);
  }
  const ContextScope scope(context());
  CUstream stream = nullptr;
  check(driver().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), "create a stream");
  return std::make_unique<Stream>(*this, own_in(context(), stream, driver().cuStreamDestroy));
}

void* Device::allocate(uint64_t bytes) {
  const ContextScope scope(context());
  CUdeviceptr address = 0;
  const CUresult result = driver().cuMemAlloc(&address, bytes);
  if (result != CUDA_SUCCESS) fail_call(result, concat("allocate ", bytes, " bytes").c_str());
  return reinterpret_cast<void*>(address);
}

void Device::release(void* buffer) noexcept {
  const ContextScope scope(context());
  driver().cuMemFree(device_pointer({buffer}));
}

author::Plan Device::load(std::span<const backend::Launch> launches) {
  backend::AddressBook addresses(*this);
  std::vector<LoadedLaunch> loaded;
  // Each kernel waits for the one before it, even of another plan, when it opens its buffers.
  const bool starts_early = traits_.compute_capability >= 90;
  for (const backend::Launch& launch : launches) {
    if (launch.groups > 0) loaded.emplace_back(launch, starts_early, compiler_, addresses);
  }
  const bool reports_faults = fault_records_.prepare_for(launches);
  return [this, reports_faults, loaded = std::move(loaded)](author::Stream& stream,
                                                            const author::Execution& execution) {
    const ContextScope scope(context());
    const Binding fault_record =
        reports_faults ? static_cast<Stream&>(stream).bind_fault_record() : Binding{};
    for (const LoadedLaunch& launch : loaded) {
      launch.enqueue(handle_of(stream), execution, fault_record);
    }
  };
}

}  // namespace assay::cuda
