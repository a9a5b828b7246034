// The source and arguments that every kernel of a contraction starts from.
#pragma once

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

inline int64_t largest_divisor_up_to(int64_t value, int64_t most) {
  while (most > 1 && value % most != 0) --most;
  return most;
}

bool needs_wide_index(const Contraction& c);

layout::Shape shape_of(const Contraction& c);

/// With what epilogue.cl asks the host to define. One build serves all shapes and epilogues of the
/// same types, unless `specialise` trades that for a faster kernel.
KernelSource contraction_kernel(std::string entry, const KernelFile& file, const Contraction& c,
                                const DeviceTraits& device, bool specialise = false);

/// Built for this one shape.
KernelSource constant_shape_kernel(std::string entry, const KernelFile& file, const Contraction& c,
                                   const DeviceTraits& device);

/// With the arguments for CONTRACTION_PARAMETERS. It defines GROUP_SIZE.
Launch contraction_launch(KernelSource kernel, const Contraction& c, int64_t groups,
                          int group_size);
/// The same, with a work-item for each of `items`.
Launch item_launch(KernelSource kernel, const Contraction& c, int64_t items,
                   const DeviceTraits& device);

/// What a further launch saves: from sm_90, CUDA starts it while the one before it ends.
inline double early_start_seconds(const DeviceTraits& device) {
  return device.runtime == Runtime::cuda && device.compute_capability >= 90 ? 1.5e-6 : 0;
}

}  // namespace assay::backend
