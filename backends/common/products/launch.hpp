// The source and arguments that every kernel of a contraction starts from.
#pragma once

#include <initializer_list>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

inline int64_t largest_divisor_up_to(int64_t value, int64_t most) {
  while (most > 1 && value % most != 0) --most;
  return most;
}

bool needs_wide_index(const Contraction& c);

/// The fields of the kernels' Shape, in order.
Dims shape_words(const Contraction& c);

/// `files` after the shared indexing and epilogue. One build serves all shapes and epilogues of
/// the same types, unless `specialise` trades that for a faster kernel.
KernelSource contraction_kernel(std::string entry, std::initializer_list<KernelFile> files,
                                const Contraction& c, const DeviceTraits& device,
                                bool specialise = false);

/// Built for this one shape.
KernelSource constant_shape_kernel(std::string entry, std::initializer_list<KernelFile> files,
                                   const Contraction& c, const DeviceTraits& device);

/// CONTRACTION_PARAMETERS.
std::vector<Argument> contraction_arguments(const Contraction& c);

}  // namespace assay::backend
