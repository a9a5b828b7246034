#include "backends/cuda/tensor_core/engines.hpp"

#include "assay_tensor_core_kernels.hpp"
#include "backends/common/contraction/tensor_core.hpp"
#include "backends/cuda/tensor_core/wgmma.hpp"

namespace assay::cuda {

using backend::DeviceTraits;
using backend::flag;
using backend::KernelSource;

std::vector<const backend::Engine*> tensor_core_engines() { return {&wgmma_engine()}; }

std::optional<backend::Probe> tensor_core_probe(DType dtype, Math math,
                                                const DeviceTraits& device) {
  if (tensor_core_speedup(dtype, math, device) == 0) return std::nullopt;
  constexpr int64_t rounds = 512;
  constexpr int64_t operand_words = 16384;
  const bool has_wgmma = wgmma_engine().runs_on(device);
  const int tile_n = has_wgmma ? 256 : 128;
  KernelSource kernel = backend::dialect_kernel("matrix_probe", device, false, DType::f32);
  add_warp_matrix(kernel, dtype, dtype);
  if (has_wgmma) add_wgmma(kernel, dtype, dtype, tile_n, true, true);
  kernel.files.push_back(kernel_text::matrix_probe_cu);
  kernel.defines.insert({{"INTEGER", flag(!is_float(dtype))},
                         {"TILE_N", std::to_string(tile_n)},
                         {"ROUNDS", std::to_string(rounds)},
                         {"RESULTS_AT", std::to_string(operand_words)}});
  const int64_t blocks = int64_t{2} * device.compute_units;
  const int64_t multiply_adds = blocks * 128 * tile_n * rounds * (128 / size_of(dtype));
  return backend::Probe{{.kernel = kernel,
                         .groups = blocks,
                         .group_size = 256,
                         .arguments = {backend::workspace_place(0)}},
                        static_cast<uint64_t>(4 * (operand_words + blocks * 256)),
                        2.0 * static_cast<double>(multiply_adds)};
}

}  // namespace assay::cuda
