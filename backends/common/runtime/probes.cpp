#include "backends/common/runtime/probes.hpp"

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/planner.hpp"
#include "backends/common/products/tensor_core.hpp"

namespace assay::backend {
namespace {

Launch probe_launch(const char* entry, DType real, int64_t items, const DeviceTraits& device) {
  Launch launch = launch_per_item(dialect_kernel(kernel_text::probes_cl, device, false, real),
                                  items, device, {workspace_place(0)});
  launch.kernel.entry = entry;
  return launch;
}

Probe copy_probe(const DeviceTraits& device) {
  const int64_t bytes = int64_t{1} << (device.is_cpu ? 27 : 28);  // Several times any cache.
  const int64_t chunk = device.is_cpu ? 64 : 16;
  Launch launch = probe_launch("copy_probe", DType::f32, bytes / chunk, device);
  launch.kernel.defines["COPY_ITEMS"] = std::to_string(bytes / chunk);
  launch.kernel.defines["CHUNK_BYTES"] = std::to_string(chunk);
  return {launch, static_cast<uint64_t>(2 * bytes), 2.0 * static_cast<double>(bytes)};
}

Probe multiply_add_probe(DType real, const DeviceTraits& device) {
  constexpr int64_t chains = 12;
  constexpr int64_t steps = 8192;
  const int64_t lanes =
      device.is_cpu ? std::max<int64_t>(device.vector_width * 4 / size_of(real), 1) : 1;
  const int64_t items = int64_t{device.compute_units} * (device.is_cpu ? 256 : 4096);
  Launch launch = probe_launch("multiply_add_probe", real, items, device);
  const std::string scalar = real == DType::f64 ? "double" : "float";
  launch.kernel.defines["VECTOR"] = lanes > 1 ? concat(scalar, lanes) : scalar;
  launch.kernel.defines["CHAINS"] = std::to_string(chains);
  launch.kernel.defines["STEPS"] = std::to_string(steps);
  launch.arguments.emplace_back(real_bytes(0.999, real));
  return {launch, static_cast<uint64_t>(items * lanes * size_of(real)),
          2.0 * static_cast<double>(items * lanes * chains * steps)};
}

/// Whether the portable probe runs on the fastest unit that the device has for these operands.
bool reaches_the_limit(DType dtype, Math math, const DeviceTraits& device) {
  const bool is_wide = dtype == DType::f32 || dtype == DType::f64;
  // For narrower types a CPU may have dot products or tiles, which OpenCL C does not reach.
  if (device.is_cpu) return is_wide;
  const int capability = device.compute_capability;
  // Other makers' matrix units take any float type, and later NVIDIA parts are not known yet.
  if (capability == 0 || capability >= 130) return false;
  // The data-centre parts multiply f64 on their tensor cores, in shapes of their own.
  if (dtype == DType::f64) return capability != 80 && capability / 10 != 10;
  if (dtype == DType::f32 && (math == Math::strict || capability < 80)) return true;
  // mma.sync has the full rate on 8.x and 12.x. In between, newer instructions are faster.
  return tensor_core_speedup(dtype, math, device) > 0 && (capability < 90 || capability >= 120);
}

}  // namespace

Probe matrix_probe(const KernelFile& file, DType dtype, Math math, int tile_n,
                   const DeviceTraits& device) {
  if (dtype == DType::f32 && math == Math::strict) {
    Probe probe = matrix_probe(file, DType::bf16, math, tile_n, device);
    probe.work /= bf16x6_products;
    return probe;
  }
  constexpr int64_t rounds = 512;
  constexpr int64_t operand_words = 16384;
  KernelSource kernel = dialect_kernel(file, device, false);
  define_mma(kernel, dtype, dtype);
  kernel.entry = "matrix_probe";
  kernel.defines.insert({{"A_TYPE", kernel_type(dtype)},
                         {"TILE_N", std::to_string(tile_n)},
                         {"ROUNDS", std::to_string(rounds)},
                         {"RESULTS_AT", std::to_string(operand_words)}});
  const int64_t groups = int64_t{2} * device.compute_units;
  const int64_t multiply_adds = groups * 128 * tile_n * rounds * (128 / size_of(dtype));
  return {
      {.kernel = kernel, .groups = groups, .group_size = 256, .arguments = {workspace_place(0)}},
      static_cast<uint64_t>(8 * (operand_words + groups * 256)),
      2.0 * static_cast<double>(multiply_adds)};
}

Probe portable_probe(Limit limit, DType dtype, Math math, const DeviceTraits& device) {
  if (limit == Limit::bandwidth) return copy_probe(device);
  if (!reaches_the_limit(dtype, math, device)) {
    fail(Status::unsupported, "no probe reaches this device's limit for ", dtype);
  }
  if (tensor_core_speedup(dtype, math, device) == 0) {
    return multiply_add_probe(dtype == DType::f64 ? DType::f64 : DType::f32, device);
  }
  return matrix_probe(kernel_text::probe_mma_cl, dtype, math, 128, device);
}

}  // namespace assay::backend
