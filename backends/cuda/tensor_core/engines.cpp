#include "backends/cuda/tensor_core/engines.hpp"

#include "assay_tensor_core_kernels.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/common/runtime/probes.hpp"
#include "backends/cuda/tensor_core/wgmma.hpp"

namespace assay::cuda {

std::vector<const backend::Engine*> tensor_core_engines() { return {&wgmma_engine()}; }

backend::Probe limit_probe(Limit limit, DType dtype, Math math,
                           const backend::DeviceTraits& device) {
  if (limit != Limit::arithmetic || tensor_core_speedup(dtype, math, device) == 0 ||
      !wgmma_engine().runs_on(device)) {
    return portable_probe(limit, dtype, math, device);
  }
  constexpr int tile_n = 256;
  backend::Probe probe = matrix_probe_frame(dtype, tile_n, device);
  add_wgmma(probe.launch.kernel, dtype, dtype, tile_n, true, true);
  probe.launch.kernel.files.push_back(kernel_text::probe_wgmma_cu);
  return probe;
}

}  // namespace assay::cuda
