// The factors, activation and quantization that follow a contraction's sums.
#pragma once

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

bool reads_side(const Problem& problem);

/// Sets the epilogue's fields of `c`, whose operands are already lowered from `problem`.
void attach_epilogue(Contraction& c, const Problem& problem, bool fixed_point);

/// Whether integer-only requantization is accurate for this matmul or convolution of `depth` terms.
bool product_suits_fixed_point(const Problem& problem, int64_t depth);

}  // namespace assay::backend
