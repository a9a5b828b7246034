// Split-K: sums that are made in parts, in the workspace, and then added up.
#pragma once

#include "backends/common/products/contraction.hpp"

namespace assay::backend {

/// `c` with its raw sums as its result, at `offset` in the workspace: row by row if
/// `along_columns`, and else column by column.
Contraction raw_sums(Contraction c, uint64_t offset, bool along_columns);
/// `c` with raw partial sums as its result: `splits` copies of y at `offset` in the workspace.
Contraction partial_sums(Contraction c, int64_t splits, uint64_t offset);
int64_t partial_sum_bytes(const Contraction& c, int64_t splits);
/// `wanted`, or as many as the workspace limit has room for. One split needs no workspace.
int64_t affordable_splits(const Contraction& c, int64_t wanted, const DeviceTraits& device);

/// Adds up what `partial` wrote, in a fixed order, and applies the epilogue of `c`.
Launch reduction_launch(Contraction c, const Contraction& partial, const DeviceTraits& device);
double reduction_seconds(const Contraction& c, int64_t splits, const DeviceTraits& device);
/// Appends that launch to a recipe, with its time and workspace.
void add_split_k_reduction(Recipe& recipe, const Contraction& c, const Contraction& partial,
                           const DeviceTraits& device);

/// For a contraction with nothing to sum: only its epilogue.
Launch epilogue_launch(const Contraction& c, const DeviceTraits& device);

}  // namespace assay::backend
