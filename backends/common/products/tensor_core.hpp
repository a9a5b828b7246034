// What the kernels for NVIDIA's tensor cores share.
#pragma once

#include <string>

#include "backends/common/products/engine.hpp"

namespace assay::backend {

/// The nominal tensor-core rate for a dtype and math, as a multiple of the f32 rate; 0 if none.
double tensor_core_speedup(DType dtype, Math math, const DeviceTraits& device);
double tensor_core_speedup(const Contraction& c, const DeviceTraits& device);

Contract tensor_core_contract(const Contraction& c);

/// The depth of one stage: 128 bytes.
inline int slice_depth(const Contraction& c) { return static_cast<int>(128 / c.a.element_bytes); }

/// Whether the view's start, and each stride other than `contiguous`, is a multiple of 16 bytes.
bool is_chunk_aligned(const View& view, int64_t View::*contiguous);

/// Defines what warp_matrix.cl asks for, for factors of these types.
void define_mma(KernelSource& kernel, DType a, DType b);
/// And what fragment_epilogue.cl asks for, for a warp that holds `fragments` side by side.
void define_fragments(KernelSource& kernel, const Contraction& c, int64_t fragments);

}  // namespace assay::backend
