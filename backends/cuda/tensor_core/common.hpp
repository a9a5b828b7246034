// What the mma and wgmma engines share.
#pragma once

#include <string>

#include "backends/common/contraction/engine.hpp"

namespace assay::cuda {

const backend::Engine& mma_engine();
const backend::Engine& wgmma_engine();

class TensorCoreEngine : public backend::Engine {
 public:
  Contract contract(const backend::Contraction& c) const override;
};

/// Of the tensor cores on these operands, as a multiple of the f32 rate; 0 if they take none.
double peak_speed(const backend::Contraction& c, const backend::DeviceTraits& device);

/// The depth of one stage: 128 bytes.
inline int slice_depth(const backend::Contraction& c) {
  return static_cast<int>(128 / c.a.element_bytes);
}

/// Whether the view's start, and each stride other than `contiguous`, is a multiple of 16 bytes.
bool is_chunk_aligned(const backend::View& view, int64_t backend::View::*contiguous);

/// The defines of instructions.cu.
void define_mma(backend::KernelSource& kernel, DType a, DType b);
void define_wgmma(backend::KernelSource& kernel, DType a, DType b, int tile_n, bool a_along_depth,
                  bool b_along_depth);

/// `files` after the instructions and the epilogue.
backend::KernelSource tensor_core_kernel(std::string entry,
                                         std::initializer_list<std::string_view> files,
                                         const backend::Contraction& c, const backend::Tile& tile,
                                         const backend::DeviceTraits& device);

}  // namespace assay::cuda
