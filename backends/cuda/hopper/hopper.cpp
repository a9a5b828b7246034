#include "backends/cuda/hopper/hopper.hpp"

#include "assay_hopper_kernels.hpp"
#include "backends/common/products/tensor_core.hpp"
#include "backends/common/runtime/probes.hpp"
#include "backends/cuda/hopper/scaled_matmul.hpp"

namespace assay::cuda {

const backend::NativeKernels* native_kernels(int compute_capability) {
  static const backend::NativeKernels hopper{
      .planners = {{"attention", {plan_wgmma_attention, backend::named({"wgmma"})}},
                   {"attention_backward",
                    {plan_wgmma_attention_backward, backend::named({"wgmma"})}},
                   {"scaled_matmul", scaled_matmul_planner()}},
      .engines = {&wgmma_engine(), &bf16x6_engine()}};
  return compute_capability == 90 ? &hopper : nullptr;
}

backend::Probe limit_probe(Limit limit, DType dtype, Math math,
                           const backend::DeviceTraits& device) {
  if (limit != Limit::arithmetic || tensor_core_speedup(dtype, math, device) == 0 ||
      device.compute_capability != 90 || dtype == DType::f64) {
    return portable_probe(limit, dtype, math, device);
  }
  return matrix_probe(kernel_text::probe_wgmma_cu, dtype, math, 256, device);
}

}  // namespace assay::cuda
