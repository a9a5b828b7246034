// The kernels that only sm_90 has, and only in CUDA.
#pragma once

#include "backends/common/planner.hpp"

namespace assay::cuda {

/// For DeviceTraits::native. Null for other architectures.
const backend::NativeKernels* native_kernels(int compute_capability);

/// Both are the algorithm `wgmma`: the second for strict f32, and the first for the other types.
const backend::Engine& wgmma_engine();
const backend::Engine& bf16x6_engine();

/// And the algorithm `wgmma` of attention and of its gradient.
std::vector<backend::Recipe> plan_wgmma_attention(const backend::Planning& planning);
std::vector<backend::Recipe> plan_wgmma_attention_backward(const backend::Planning& planning);

/// The portable probe, unless wgmma sets the limit.
backend::Probe limit_probe(Limit limit, DType dtype, Math math,
                           const backend::DeviceTraits& device);

}  // namespace assay::cuda
