// Moving bits from one view to another of the same shape.
#pragma once

#include "backends/common/elementwise/map.hpp"
#include "backends/common/subproblem.hpp"

namespace assay::backend {

Map copy_map(const MapOperand& from, const MapOperand& to);

inline constexpr const char* tiled_transpose_name = "tiled_transpose";
/// Gives nothing unless the views' innermost axes differ, and there is about a tile to move.
std::vector<Recipe> tiled_transposes(const MapOperand& from, const MapOperand& to,
                                     const Planning& planning);

/// Every algorithm that applies.
std::vector<Recipe> copy_recipes(const MapOperand& from, const MapOperand& to,
                                 const Planning& planning);
std::vector<std::string> copy_names(const DeviceTraits& device);

Recipe fastest_copy(const MapOperand& from, const MapOperand& to, const Planning& planning);
/// The fastest way to make y hold x, which is no launch if they are the same memory.
Recipe start_y_as_x(const Planning& planning);
Recipe zero_fill(const MapOperand& to, const DeviceTraits& device);

}  // namespace assay::backend
