// What the kernels for NVIDIA's tensor cores share.
#pragma once

#include <string>

#include "backends/common/products/engine.hpp"

namespace assay::backend {

/// The nominal tensor-core rate for a dtype and math, as a multiple of the f32 rate; 0 if none.
double tensor_core_speedup(DType dtype, Math math, const DeviceTraits& device);
double tensor_core_speedup(const Contraction& c, const DeviceTraits& device);

/// Strict f32 is six products of bf16; see kernels/bf16x6.cl.
inline constexpr int bf16x6_products = 6;
inline bool is_bf16x6(const Contraction& c) { return c.b.dtype == DType::f32 && !c.allows_tf32; }

Contract tensor_core_contract(const Contraction& c);
/// Of fp8 products whose partial sums move to f32 as `math: strict` asks, or never.
Contract fp8_contract(bool moves_sums);

/// The depth of one stage: 128 bytes.
inline int slice_depth(const Contraction& c) { return static_cast<int>(128 / c.a.element_bytes); }

/// Whether the view's start, and each stride other than `contiguous`, is a multiple of 16 bytes.
bool is_chunk_aligned(const View& view, int64_t View::*contiguous);

/// How tile_loader.cl fetches an operand.
struct Fetch {
  bool along_depth;
  int64_t run;
  double sectors = 0;  ///< Under a warp's single elements; 0 for runs.
};
Fetch a_fetch(const Contraction& c);
Fetch b_fetch(const Contraction& c);
inline bool has_zero_points(const Contraction& c) {
  return c.a_zero_point != 0 || c.b_has_zero_points;
}
/// Defines what tile_loader.cl asks for.
void define_loader(KernelSource& kernel, const Contraction& c, int loaders);

/// Defines what warp_matrix.cl asks for, for factors of these types.
void define_mma(KernelSource& kernel, DType a, DType b);
/// And what fragment_epilogue.cl asks for, for a warp that holds `fragments` side by side.
void define_fragments(KernelSource& kernel, const Contraction& c, int64_t fragments);

}  // namespace assay::backend
