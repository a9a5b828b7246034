// Planning for kernels/transpose.cl.
#pragma once

#include "backends/common/map/map.hpp"

namespace assay::backend {

inline constexpr const char* tiled_transpose_name = "tiled_transpose";

/// Copies between two views of one shape. Gives nothing unless their innermost axes differ, and
/// there is about a tile to move.
std::vector<Recipe> tiled_transposes(const MapOperand& from, const MapOperand& to,
                                     const Planning& planning);

}  // namespace assay::backend
