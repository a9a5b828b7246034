#include "backends/opencl/properties.hpp"

#include <algorithm>
#include <mutex>

#include "assay_opencl_device_kernels.hpp"
#include "backends/opencl/pocl_cache.hpp"

namespace assay::opencl {
namespace {

DeviceKind kind_of(const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return DeviceKind::gpu;
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::cpu : DeviceKind::other;
}

bool has_extension(const cl::Device& device, std::string_view name) {
  return device.getInfo<CL_DEVICE_EXTENSIONS>().find(name) != std::string::npos;
}

/// OpenCL tells neither a device's lanes nor its bandwidth, so these are typical of its kind.
void guess_rates(const cl::Device& device, backend::DeviceTraits& traits) {
  const double hertz = 1e6 * std::max(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(), 1000U);
  const int lanes = traits.is_cpu ? 2 * traits.vector_width : 128;
  traits.f32_flops = 2 * hertz * lanes * traits.compute_units;
  traits.bytes_per_second =
      traits.is_cpu ? 1e10 * std::min(traits.compute_units, 8) : traits.f32_flops / 20;
}

/// NVIDIA's driver reports 48 KiB, but may build kernels with all that CUDA can have.
int64_t true_shared_bytes(const cl::Context& context, const cl::Device& device, int64_t reported) {
  for (const int64_t kibibytes : {226, 162, 98}) {
    cl::Program program(context, std::string(kernel_text::hold_shared_cl));
    if (program.build(device, concat("-w -DBYTES=", kibibytes << 10).c_str()) == CL_SUCCESS) {
      return kibibytes << 10;
    }
  }
  return reported;
}

}  // namespace

std::vector<cl::Device> all_devices(const std::string& cache_directory) {
  // Some drivers start up in the first query, and do not guard that against other threads.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  prepare_pocl_cache(cache_directory);
  std::vector<cl::Platform> platforms;
  if (cl::Platform::get(&platforms) != CL_SUCCESS || platforms.empty()) {
    fail(Status::unavailable, "no OpenCL driver is installed (PoCL is one that runs on any CPU)");
  }
  std::vector<cl::Device> found;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    if (platform.getDevices(CL_DEVICE_TYPE_ALL, &devices) != CL_SUCCESS) continue;
    std::ranges::copy_if(devices, std::back_inserter(found), [](const cl::Device& device) {
      return device.getInfo<CL_DEVICE_AVAILABLE>() == CL_TRUE &&
             device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_TRUE;
    });
  }
  if (found.empty()) fail(Status::unavailable, "no OpenCL driver has a device with a compiler");
  std::stable_partition(found.begin(), found.end(), [](const cl::Device& device) {
    return kind_of(device) == DeviceKind::gpu;
  });
  return found;
}

std::string platform_of(const cl::Device& device) {
  return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>();
}

DeviceInfo info_of(const cl::Device& device) {
  std::array<cl_uchar, CL_UUID_SIZE_KHR> uuid{};
  const bool has_uuid = has_extension(device, "cl_khr_device_uuid") &&
                        ::clGetDeviceInfo(device(), CL_DEVICE_UUID_KHR, uuid.size(), uuid.data(),
                                          nullptr) == CL_SUCCESS;
  return {
      .name = device.getInfo<CL_DEVICE_NAME>(),
      .driver = concat(platform_of(device), " ", device.getInfo<CL_DRIVER_VERSION>()),
      .kind = kind_of(device),
      .runtime = Runtime::opencl,
      .memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      .max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
      .uuid = has_uuid ? uuid_text(uuid.data()) : "",
  };
}

backend::DeviceTraits traits_of(const cl::Context& context, const cl::Device& device,
                                const ContextOptions& options) {
  backend::DeviceTraits traits{
      .runtime = Runtime::opencl,
      // Mesa's llvmpipe imitates a GPU, and cuts short the long loops that a CPU's kernels have.
      .is_cpu = kind_of(device) == DeviceKind::cpu && platform_of(device) != "rusticl",
      .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
      .max_group_size = static_cast<int>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()),
      .vector_width = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()),
      .shared_bytes = static_cast<int64_t>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()),
      .has_f64 = device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0,
      .has_atomics64 = has_extension(device, "cl_khr_int64_base_atomics") &&
                       has_extension(device, "cl_khr_int64_extended_atomics"),
      .flushes_subnormals = (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) == 0,
      .workspace_limit = std::min<uint64_t>(options.workspace_limit.value_or(UINT64_MAX),
                                            device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()),
  };
  traits.takes_ptx = info_of(device).driver.starts_with("NVIDIA CUDA");
  if (traits.takes_ptx) {
    traits.compute_capability =
        static_cast<int>(10 * device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>() +
                         device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV>());
    traits.shared_bytes = true_shared_bytes(context, device, traits.shared_bytes);
  }
  guess_rates(device, traits);
  return traits;
}

}  // namespace assay::opencl
