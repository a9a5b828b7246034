// Moving bits from one view to another of the same shape.
#pragma once

#include "backends/common/elementwise/map.hpp"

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

/// Puts the launches of `first`, and their time, before those of `recipe`.
void run_before(const Recipe& first, Recipe& recipe);

}  // namespace assay::backend
