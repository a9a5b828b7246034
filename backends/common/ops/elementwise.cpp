// Elementwise ops, each as an expression for the map skeleton.
#include <algorithm>

#include "backends/common/kernel_args.hpp"
#include "backends/common/map/map.hpp"
#include "backends/common/scale.hpp"

namespace assay::backend {
namespace {

/// An empty map whose arithmetic is wide enough for the problem's output.
Map start_map(const Planning& planning) {
  const Problem& problem = planning.problem;
  const DType y = problem["y"].dtype;
  const bool wide_integer = is_integer(y) && size_of(y) >= 4 && planning.device.has_f64;
  return {.output = map_operand(problem, "y"),
          .real = y == DType::f64 || wide_integer ? DType::f64 : ordinary_accumulator(problem)};
}

std::string widened(Map& map, const Problem& problem, std::string_view name) {
  return concat("WIDEN(", kernel_type(problem[name].dtype), ", ",
                map.add_input(map_operand(problem, name)), ")");
}

/// Adds the table of `tensor`'s zero points, with each scale put through `factor`.
template <class Factor>
std::string add_scales(Map& map, const Tensor& tensor, Factor factor) {
  const Quantization& quantization = tensor.quantization.value();
  Bytes bytes;
  for (size_t index = 0; index < quantization.scales.size(); ++index) {
    append_scale(bytes, {factor(quantization.scales[index]), quantization.zero_points[index]},
                 map.real, map.fixed_point);
  }
  return map.add_input(
      map_table("Scale", scale_size(map.real, map.fixed_point), bytes, tensor, quantization.axis));
}

/// The sum of all inputs, where any operand may be quantized. With one input it is a conversion.
Map quantized_sum(const Planning& planning, bool fixed_point) {
  const Problem& problem = planning.problem;
  const Tensor& y = problem["y"];
  Map map = start_map(planning);
  map.fixed_point = fixed_point;
  // One scale for all of y is folded into the inputs' tables, which saves a rounding.
  const bool folded =
      problem.inputs.front().quantization && y.quantization && !y.quantization->per_axis();
  const double y_scale = folded ? y.scale() : 1.0;

  std::vector<std::string> terms;
  for (const Tensor& input : problem.inputs) {
    const std::string value = widened(map, problem, input.name);
    if (input.quantization) {
      const std::string scale = add_scales(map, input, [&](double own) { return own / y_scale; });
      terms.push_back(concat("DEQUANTIZE(", scale, ", ", value, ")"));
    } else {
      terms.push_back(value);
    }
  }
  std::string sum = join(terms, " + ");
  if (y.quantization) {
    const std::string scale = add_scales(map, y, [&](double own) { return folded ? 1 : 1 / own; });
    if (!folded) sum = concat("scaled(", scale, ", ", sum, ")");
    map.result = concat("QUANTIZE(Y_TYPE, ", sum, ", ", scale, ".zero_point)");
  } else {
    map.result = concat("NARROW(Y_TYPE, ", sum, ")");
  }
  return map;
}

bool sum_suits_fixed_point(const Planning& planning) {
  const Tensor& y = planning.problem["y"];
  if (planning.device.runtime != Runtime::opencl || !is_byte_integer(y.dtype) || !y.quantization ||
      y.quantization->per_axis()) {
    return false;
  }
  std::vector<ScaledTerm> largest;
  for (const Tensor& input : planning.problem.inputs) {
    if (!input.quantization) return false;
    ScaledTerm& worst = largest.emplace_back(ScaledTerm{{0, 0}, 0});
    for (int64_t index = 0; index < std::ssize(input.quantization->scales); ++index) {
      const ScaledTerm term =
          stored_term({input.scale(index) / y.scale(), input.zero_point(index)}, input.dtype);
      worst = {{std::max(worst.scale.factor, term.scale.factor)},
               std::max(worst.magnitude, term.magnitude)};
    }
  }
  return suits_fixed_point(largest);
}

Map conversion_map(const Planning& planning) { return quantized_sum(planning, false); }

Map add_map(const Planning& planning) {
  const Problem& problem = planning.problem;
  if (problem["y"].quantization) return quantized_sum(planning, false);
  Map map{.output = map_operand(problem, "y"), .real = ordinary_accumulator(problem)};
  const std::string a = widened(map, problem, "a");
  const std::string b = widened(map, problem, "b");
  map.result = is_float(problem["y"].dtype) ? concat("NARROW(Y_TYPE, ", a, " + ", b, ")")
                                            : concat("(Y_TYPE)((u64)", a, " + (u64)", b, ")");
  return map;
}

/// Bits move as integers: a NaN keeps its payload, and one kernel serves each size.
Map copy_map(const Planning& planning) {
  Map map{.output = map_operand(planning.problem, "y")};
  map.result = map.add_input(map_operand(planning.problem, "x"));
  map.output.type = map.inputs.front().type = concat("u", 8 * map.output.element_bytes);
  return map;
}

Map cast_map(const Planning& planning) {
  const Problem& problem = planning.problem;
  const double alpha = problem.attribute<double>("alpha");
  Map map = start_map(planning);
  std::string value = widened(map, problem, "x");
  if (alpha != 1) {
    const MapOperand factor =
        map_table("real", size_of(map.real), real_bytes(alpha, map.real), {}, -1);
    value = concat(map.add_input(factor), " * (real)", value);
  }
  map.result = concat("NARROW(Y_TYPE, ", value, ")");
  return map;
}

std::vector<Recipe> plan_map(const Planning& planning, Map (*make)(const Planning&)) {
  const Map map = make(planning);
  std::vector<Recipe> recipes = {strided_map(map, planning.device)};
  if (auto recipe = vectorised_map(map, planning.device)) recipes.push_back(*recipe);
  for (Recipe& recipe : recipes) {
    if (map.real == DType::f64) recipe.algorithm.contract.accumulator = DType::f64;
  }
  if (make != copy_map && sum_suits_fixed_point(planning)) {
    const Map fixed = quantized_sum(planning, true);
    Recipe recipe =
        vectorised_map(fixed, planning.device).value_or(strided_map(fixed, planning.device));
    recipe.algorithm.name = "fixed_point";
    recipe.algorithm.estimated_seconds *= 1.05;  // At equal speed, the exact one is the default.
    recipes.push_back(recipe);
  }
  return recipes;
}

std::vector<std::string> map_names(const DeviceTraits& device,
                                   const std::vector<const Engine*>& /*engines*/) {
  std::vector<std::string> names = {"strided", "vectorised"};
  if (device.runtime == Runtime::opencl) names.emplace_back("fixed_point");
  return names;
}

}  // namespace

void define_elementwise(PlannerRegistry& registry) {
  const auto define = [&](const char* op, Map (*make)(const Planning&)) {
    registry[op] = {[make](const Planning& planning) { return plan_map(planning, make); },
                    map_names};
  };
  define("add", add_map);
  define("copy", copy_map);
  define("cast", cast_map);
  for (const char* op : {"quantize", "dequantize", "rescale"}) define(op, conversion_map);
}

}  // namespace assay::backend
