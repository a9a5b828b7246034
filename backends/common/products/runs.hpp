// Which way a contraction's operands lie in memory, and whether they can move in vectors.
#pragma once

#include <optional>

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// Along which of its two indices an operand's addresses are closer together.
bool a_along_depth(const Contraction& c);
bool b_along_depth(const Contraction& c);
bool y_along_columns(const Contraction& c);

/// Whether, in that direction, the operand falls into runs of `length` adjacent elements, each
/// aligned as a vector and wholly inside or outside the padding.
bool a_has_runs(const Contraction& c, int64_t length);
bool b_has_runs(const Contraction& c, int64_t length);
bool y_has_runs(const Contraction& c, int64_t length);

/// The stride from each depth of `b` to the next, if it is the same for all.
std::optional<int64_t> b_depth_stride(const Contraction& c);

/// Has `store_run` write `length` elements at once, in a direction that is compiled in.
void define_y_runs(KernelSource& kernel, const Contraction& c, int64_t length);

}  // namespace assay::backend
