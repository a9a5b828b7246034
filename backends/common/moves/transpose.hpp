// Planning for transpose.cl.
#pragma once

#include "backends/common/elementwise/map.hpp"

namespace assay::backend {

inline constexpr const char* tiled_transpose_name = "tiled_transpose";

/// Copies between two views of one shape. Gives nothing unless their innermost axes differ, and
/// there is about a tile to move.
std::vector<Recipe> tiled_transposes(const MapOperand& from, const MapOperand& to,
                                     const Planning& planning);

}  // namespace assay::backend
