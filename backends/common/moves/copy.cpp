#include "backends/common/moves/copy.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"

namespace assay::backend {

Map copy_map(const MapOperand& from, const MapOperand& to) {
  Map map{.output = as_bits(to)};
  map.result = map.add_input(as_bits(from));
  return map;
}

std::vector<Recipe> copy_recipes(const MapOperand& from, const MapOperand& to,
                                 const Planning& planning) {
  std::vector<Recipe> recipes = tiled_transposes(from, to, planning);
  std::ranges::move(map_recipes(copy_map(from, to), planning), std::back_inserter(recipes));
  return recipes;
}

std::vector<std::string> copy_names(const DeviceTraits& /*device*/) {
  return {"strided", "vectorised", tiled_transpose_name};
}

Recipe fastest_copy(const MapOperand& from, const MapOperand& to, const Planning& planning) {
  return fastest_of(copy_recipes(from, to, {planning.problem, {}, planning.device}),
                    planning.device);
}

Recipe start_y_as_x(const Planning& planning) {
  const Problem& problem = planning.problem;
  if (!problem["y"].alias.empty()) return {};
  return fastest_copy(map_operand(problem, "x"), map_operand(problem, "y"), planning);
}

Recipe zero_fill(const MapOperand& to, const DeviceTraits& device) {
  return fastest_map({.output = as_bits(to), .result = "0"}, device);
}

}  // namespace assay::backend
