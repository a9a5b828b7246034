// Devices, their options and their memory, as both hosts and plugins see them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "assay/plugin.h"

namespace assay {

enum class DeviceKind : AssayDeviceKind {
  other = ASSAY_DEVICE_OTHER,
  cpu = ASSAY_DEVICE_CPU,
  gpu = ASSAY_DEVICE_GPU,
};

enum class Runtime : AssayRuntime {
  opaque = ASSAY_RUNTIME_OPAQUE,
  host = ASSAY_RUNTIME_HOST,
  cuda = ASSAY_RUNTIME_CUDA,
  opencl = ASSAY_RUNTIME_OPENCL,
};

enum class Limit : AssayLimit {
  bandwidth = ASSAY_LIMIT_BANDWIDTH,
  arithmetic = ASSAY_LIMIT_ARITHMETIC,
};

struct DeviceInfo {
  std::string name;
  std::string driver;
  DeviceKind kind = DeviceKind::other;
  Runtime runtime = Runtime::opaque;
  uint64_t memory_bytes = 0;
  uint64_t max_allocation_bytes = 0;
  std::string uuid;  ///< Optional. Runs take turns to time on devices with the same one.
};

/// The 16 bytes that CUDA and OpenCL both give for a device, as text.
std::string uuid_text(const void* bytes);

/// See AssayContextOptions.
struct ContextOptions {
  uint32_t device_index = 0;
  void* native_context = nullptr;
  void* native_device = nullptr;
  std::string cache_directory;
  bool disk_cache = true;
  std::string tuning_file;
  std::optional<uint64_t> workspace_limit;
  std::function<void(const std::string&)> warn;
};

/// A native buffer handle and a byte offset into it.
struct Binding {
  void* buffer = nullptr;
  uint64_t offset = 0;

  Binding operator+(uint64_t bytes) const { return {buffer, offset + bytes}; }
  /// For runtimes whose handles are addresses: host and CUDA.
  template <class Element = void>
  Element* pointer() const {
    return reinterpret_cast<Element*>(static_cast<char*>(buffer) + offset);
  }
};

}  // namespace assay
