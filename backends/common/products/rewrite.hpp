// Other contractions that compute the same thing.
#pragma once

#include <vector>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// With as few group axes as the strides allow, and no window if a plain matrix product will do.
Contraction simplified(Contraction c);

/// That, with the indices within a row and within a depth in the order that the factors lie in.
Contraction in_memory_order(Contraction c);

/// For no window: the innermost groups as one matrix, if they share `b` and their rows follow on.
Contraction with_groups_as_rows(Contraction c);

/// For one tap that meets no padding: plain matrix products, with the axes of a row that do not
/// merge turned into groups.
Contraction as_batched_gemm(Contraction c);

/// For no padding, rows of one axis and a depth of two, as one tap's filter gradient has in `nchw`:
/// the inner axis as the channels, and the outer as the taps. Otherwise `c`.
Contraction with_inner_depth_as_channels(Contraction c);

/// For floats and no window: the transposed product, in which `a` and `b` have traded places.
Contraction with_factors_exchanged(Contraction c);

/// Contractions without input dilation, one for each set of outputs that meet the same taps, so
/// that none multiplies by the zeros between. They run in order, and may overwrite one another.
/// None if there would be too many.
std::vector<Contraction> without_input_dilation(const Contraction& c);

/// Pieces of at most `max_rows` rows that together cover y.
std::vector<Contraction> in_row_chunks(const Contraction& c, int64_t max_rows);

/// Sets the strides of `view` so that each row of `c` lies `pitch` elements after the one before,
/// and each group after the last row of the one before.
void lay_rows_out(View& view, const Contraction& c, int64_t pitch);

}  // namespace assay::backend
