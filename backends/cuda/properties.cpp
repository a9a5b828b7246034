#include "backends/cuda/properties.hpp"

#include <algorithm>
#include <array>

#include "backends/cuda/nvrtc.hpp"

#include "backends/cuda/hopper/hopper.hpp"

namespace assay::cuda {

int attribute_of(CUdevice device, CUdevice_attribute attribute) {
  int value = 0;
  check(driver().cuDeviceGetAttribute(&value, attribute, device), "describe a device");
  return value;
}

DeviceInfo info_of(CUdevice device) {
  std::array<char, 256> name{};
  int version = 0;
  size_t memory = 0;
  CUuuid uuid{};
  check(driver().cuDeviceGetUuid(&uuid, device), "identify a device");
  check(driver().cuDeviceGetName(name.data(), name.size(), device), "name a device");
  check(driver().cuDriverGetVersion(&version), "tell its version");
  check(driver().cuDeviceTotalMem(&memory, device), "tell a device's memory");
  return {
      .name = name.data(),
      .driver = "CUDA " + cuda_version_text(version),
      .kind = DeviceKind::gpu,
      .runtime = Runtime::cuda,
      .memory_bytes = memory,
      .max_allocation_bytes = memory,
      .uuid = uuid_text(uuid.bytes),
  };
}

backend::DeviceTraits traits_of(CUdevice device, const ContextOptions& options) {
  const auto get = [device](CUdevice_attribute name) { return attribute_of(device, name); };
  const int capability = 10 * get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                         get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  const int multiprocessors = get(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  const int f32_lanes = capability > 80 ? 128 : 64;
  const double core_hertz = 1e3 * get(CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
  const double transfers_per_second = 2e3 * get(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE);
  const double bus_bytes = get(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8.0;
  return {
      .runtime = Runtime::cuda,
      .compute_capability = capability,
      .compute_units = multiprocessors,
      .max_group_size = get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      .shared_bytes = get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
      .workspace_limit = std::min(options.workspace_limit.value_or(UINT64_MAX),
                                  info_of(device).max_allocation_bytes),
      .native = native_kernels(capability),
      // Devices that share the host's memory may report no memory clock.
      .bytes_per_second = std::max(transfers_per_second * bus_bytes, 1e10),
      .f32_flops = 2 * core_hertz * f32_lanes * multiprocessors,
  };
}

}  // namespace assay::cuda
