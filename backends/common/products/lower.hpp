// From resolved problems to contractions.
#pragma once

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// The operands of a product of matrices, as they lie, and no epilogue but the bias.
Contraction lower_matrices(const Problem& problem);

/// Of `matmul`, `conv`, `conv_backward_data` or `conv_backward_filter` (its `dw`).
/// `fixed_point` asks for integer-only requantization.
Contraction lower(const Problem& problem, const DeviceTraits& device, bool fixed_point = false);

/// The `dbias` of `conv_backward_filter`: one row, and no `a`.
Contraction lower_bias_gradient(const Problem& problem, const DeviceTraits& device);

}  // namespace assay::backend
