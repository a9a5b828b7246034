// Launches that do nothing but run into one limit of the device.
#pragma once

#include "backends/common/recipe.hpp"

namespace assay::backend {

/// Copies, multiply-adds, or warp-wide matrix products where tensor cores take the dtype and math.
/// Throws Status::unsupported where the device may have a faster unit than these use.
Probe portable_probe(Limit limit, DType dtype, Math math, const DeviceTraits& device);

/// A probe of tensor cores, whose `file` has the kernel `matrix_probe`.
/// In each round, a work-group multiplies 128 rows by `tile_n` columns over 128 bytes of depth.
Probe matrix_probe(const KernelFile& file, DType dtype, Math math, int tile_n,
                   const DeviceTraits& device);

}  // namespace assay::backend
