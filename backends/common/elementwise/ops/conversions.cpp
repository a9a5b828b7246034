// Elementwise ops that place values, or give them another type: select, fill and the casts.
#include <algorithm>
#include <cmath>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/elementwise/packed.hpp"
#include "backends/common/elementwise/quantized.hpp"
#include "backends/common/moves/packing.hpp"

namespace assay::backend {
namespace {

Map select_map(const Planning& planning) {
  Map map{.output = as_bits(map_operand(planning.problem, "y"))};
  std::string operands;
  for (const char* name : {"cond", "a", "b"}) {
    operands += ", " + map.add_input(as_bits(map_operand(planning.problem, name)));
  }
  map.result = concat("integer_select(Y_TYPE", operands, ")");
  return map;
}

std::string add_real_constant(Map& map, double value) {
  return map.add_input(map_table("real", size_of(map.real), real_bytes(value, map.real), {}, -1));
}

/// What an integer y holds on each index of its quantized axis, or its one value.
Dims filled_integers(const Problem& problem) {
  const Tensor& y = problem["y"];
  if (!y.quantization) return {problem.attribute<int64_t>("value")};
  const double value = problem.attribute<double>("value");
  const auto [lowest, highest] = integer_range(y.dtype);
  Dims stored;
  for (int64_t index = 0; index < std::ssize(y.quantization->scales); ++index) {
    const double steps = std::isnan(value) ? 0 : std::rint(value / y.scale(index));
    stored.push_back(static_cast<int64_t>(
        std::clamp(steps + static_cast<double>(y.zero_point(index)), static_cast<double>(lowest),
                   static_cast<double>(highest))));
  }
  return stored;
}

Map fill_map(const Planning& planning) {
  const Problem& problem = planning.problem;
  const Tensor& y = problem["y"];
  if (is_float(y.dtype)) {
    Map map = scaling_map(planning);
    const std::string value = add_real_constant(map, problem.attribute<double>("value"));
    map.result = concat("NARROW(Y_TYPE, ", value, ")");
    return map;
  }
  Bytes bytes;
  for (const int64_t stored : filled_integers(problem)) {
    for (int64_t byte = 0; byte < size_of(y.dtype); ++byte) {
      bytes.push_back(static_cast<std::byte>(stored >> 8 * byte));
    }
  }
  Map map{.output = as_bits(map_operand(problem, "y"))};
  map.result = map.add_input(map_table(map.output.type, size_of(y.dtype), bytes, y,
                                       y.quantization ? y.quantization->axis : -1));
  return map;
}

std::string narrowed(const Problem& cast, const std::string& value) {
  const bool overflows = is_fp8(cast["y"].dtype) && !cast.attribute<bool>("saturate");
  return concat(overflows ? "OVERFLOWING" : "NARROW", "(Y_TYPE, ", value, ")");
}

std::vector<Recipe> plan_cast(const Planning& planning) {
  const Problem& problem = planning.problem;
  const double alpha = problem.attribute<double>("alpha");
  Map map = scaling_map(planning);
  if (has_packed_operand(problem)) {
    const std::string value = concat(alpha == 1 ? "" : "alpha * (real)", "WIDEN(X_TYPE, stored)");
    return packed_recipes(planning, narrowed(problem, value), map.real, alpha);
  }
  std::string value = map.add_widened(problem, "x");
  if (alpha != 1) value = concat(add_real_constant(map, alpha), " * (real)", value);
  map.result = narrowed(problem, value);
  return map_recipes(map, planning);
}

}  // namespace

void define_conversions(PlannerRegistry& registry) {
  registry["select"] = with_packing(map_planner(select_map));
  registry["fill"] = map_planner(fill_map);
  registry["cast"] = with_packing({plan_cast, named({"strided", "vectorised"})});
  for (const char* op : {"quantize", "dequantize", "rescale"}) {
    registry[op] = with_packing(quantized_planner());
  }
}

}  // namespace assay::backend
