// An algorithm as plain data: kernel text and a list of launches. Making one needs no device, so
// both backends share the planning, and CUDA kernels are compiled in tests without a GPU.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "assay/algorithm.hpp"
#include "assay/device.hpp"
#include "backends/common/dialect/source.hpp"

namespace assay::backend {

struct NativeKernels;

/// What planning needs to know of a device.
struct DeviceTraits {
  Runtime runtime = Runtime::opencl;
  bool is_cpu = false;
  int compute_capability = 0;  ///< NVIDIA only: 90 for 9.0.
  int compute_units = 1;
  int max_group_size = 256;
  int vector_width = 1;      ///< Floats in a CPU's SIMD register.
  int64_t shared_bytes = 0;  ///< The most that one work-group can have.
  bool has_f64 = true;
  bool has_atomics64 = true;
  bool takes_ptx = false;  ///< OpenCL only: NVIDIA's compiler accepts inline PTX.
  bool flushes_subnormals = false;
  bool prefers_wide_index = false;        ///< 64-bit indices, however small the problem.
  uint64_t workspace_limit = UINT64_MAX;  ///< Also at most the largest allocation.
  const NativeKernels* native = nullptr;  ///< See planner.hpp.
  // Nominal rates, for ranking algorithms only.
  double bytes_per_second = 1e10;
  double f32_flops = 1e10;
};

using Bytes = std::vector<std::byte>;

/// An address: one pointer argument in CUDA, a buffer and a ulong byte offset in OpenCL.
struct Place {
  enum class Space { nowhere, operand, workspace, constant, fault };
  Space space = Space::nowhere;  ///< `nowhere` is a null pointer.
  size_t operand = 0;
  uint64_t offset = 0;                    ///< In bytes.
  std::shared_ptr<const Bytes> constant;  ///< Uploaded when the plan is built.
};

/// A CUtensorMap argument, encoded at each launch because it holds an address. Lists start with the
/// contiguous axis. A line of the box has 32, 64 or 128 bytes, and the swizzle of that size.
/// What is out of bounds reads as zero.
struct TensorMap {
  Place place;
  int element_bytes = 0;
  std::vector<uint64_t> extents;
  std::vector<uint64_t> byte_strides;  ///< Of all axes but the first.
  std::vector<uint32_t> box;           ///< For im2col: channels, then pixels.
  // For im2col only, one entry per spatial axis.
  std::vector<int> lower_corner;
  std::vector<int> upper_corner;
  std::vector<uint32_t> window_strides;
};

/// Bytes are passed by value.
using Argument = std::variant<Place, Bytes, TensorMap>;

/// CUDA's limit. It binds only where a work-group has a few elements.
inline constexpr int64_t most_groups = INT32_MAX;

struct Launch {
  KernelSource kernel;
  int64_t groups = 0;  ///< On one axis; at most `most_groups`.
  int group_size = 1;
  int64_t shared_bytes = 0;  ///< CUDA's dynamic shared memory.
  std::vector<Argument> arguments;
};

struct Recipe {
  Algorithm algorithm;
  std::vector<Launch> launches;
};

/// A launch that works on random bytes in the workspace, to measure a limit of the device.
struct Probe {
  Launch launch;
  uint64_t workspace_bytes = 0;
  double work = 0;  ///< Bytes moved, or operations done.
};

}  // namespace assay::backend
