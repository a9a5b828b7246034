#include "backends/common/elementwise/quantized.hpp"

#include <algorithm>

#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/dialect/scale.hpp"

namespace assay::backend {
namespace {

/// A stored number, and its entry of a table of Scales, as the kernel names them.
struct ScaledInput {
  std::string stored, scale;

  std::string steps() const {
    return scale.empty() ? stored : concat("DEQUANTIZE(", scale, ", ", stored, ")");
  }
};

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

ScaledInput add_scaled(Map& map, const Problem& problem, const char* name, double divisor) {
  ScaledInput input{map.add_widened(problem, name)};
  if (problem[name].quantization) {
    input.scale = add_scales(map, problem[name], [&](double own) { return own / divisor; });
  }
  return input;
}

bool is_mul_or_div(const Problem& problem) { return problem.op == "mul" || problem.op == "div"; }

/// In fixed point, the scale of a product's first factor is divided by this.
double fixed_product_divisor(const Problem& problem) {
  const double b = problem["b"].scale();
  return problem["y"].scale() * (problem.op == "mul" ? 1 / b : b);
}

/// Each op of the problem's family, with its result in steps of `y_scale`.
std::map<std::string, std::string> steps_by_op(Map& map, const Problem& problem, double y_scale) {
  if (problem.inputs.size() == 1) {
    const std::string x = add_scaled(map, problem, "x", y_scale).steps();
    if (problem.op != "relu") return {{problem.op, x}};
    return {{"relu", concat("RELU(", x, ")")}};
  }
  if (is_mul_or_div(problem)) {
    const ScaledInput a =
        add_scaled(map, problem, "a", map.fixed_point ? fixed_product_divisor(problem) : y_scale);
    const ScaledInput b = add_scaled(map, problem, "b", 1);
    const std::string operands = join(std::vector{a.scale, a.stored, b.scale, b.stored});
    map.costly = true;
    return {{"mul", concat("QUANTIZED(mul, ", operands, ")")},
            {"div", concat("QUANTIZED(div, ", operands, ")")}};
  }
  const std::string a = add_scaled(map, problem, "a", y_scale).steps();
  const std::string b = add_scaled(map, problem, "b", y_scale).steps();
  return {{"add", concat(a, " + ", b)},
          {"sub", concat(a, " - ", b)},
          {"min", concat("min(", a, ", ", b, ")")},
          {"max", concat("max(", a, ", ", b, ")")}};
}

Map quantized_map(const Planning& planning, bool fixed_point) {
  const Problem& problem = planning.problem;
  const Tensor& y = problem["y"];
  Map map = scaling_map(planning);
  map.fixed_point = fixed_point;
  // One scale for all of y is folded into the inputs' tables, which saves a rounding.
  const bool folded =
      problem.inputs.front().quantization && y.quantization && !y.quantization->per_axis();
  const auto family = steps_by_op(map, problem, folded ? y.scale() : 1.0);
  const std::string scale =
      y.quantization ? add_scales(map, y, [&](double own) { return folded ? 1 : 1 / own; }) : "";
  for (const auto& [op, steps] : family) {
    const std::string own_steps = folded ? steps : concat("scaled(", scale, ", ", steps, ")");
    map.family.push_back(y.quantization
                             ? concat("QUANTIZE(Y_TYPE, ", own_steps, ", ", scale, ".zero_point)")
                             : concat("NARROW(Y_TYPE, ", steps, ")"));
    if (op == problem.op) map.result = map.family.back();
  }
  return map;
}

/// The largest factor and the largest magnitude on any channel.
ScaledTerm largest_term(const Tensor& input, double divisor) {
  ScaledTerm worst{{0, 0}, 0};
  for (int64_t index = 0; index < std::ssize(input.quantization.value().scales); ++index) {
    const ScaledTerm term =
        stored_term({input.scale(index) / divisor, input.zero_point(index)}, input.dtype);
    worst = {{std::max(worst.scale.factor, term.scale.factor)},
             std::max(worst.magnitude, term.magnitude)};
  }
  return worst;
}

bool takes_fixed_point(const Planning& planning) {
  const Problem& problem = planning.problem;
  const auto is_plain = [](const Tensor& tensor) { return !tensor.quantization; };
  const auto is_bytes_of_one_scale = [](const Tensor& tensor) {
    return is_byte_integer(tensor.dtype) && tensor.quantization && !tensor.quantization->per_axis();
  };
  if (planning.device.runtime != Runtime::opencl || !is_bytes_of_one_scale(problem["y"]) ||
      std::ranges::any_of(problem.inputs, is_plain)) {
    return false;
  }
  if (is_mul_or_div(problem)) {
    if (!is_byte_integer(problem["a"].dtype) || !is_bytes_of_one_scale(problem["b"])) return false;
    // A dividend that saturates, at 2^24 steps, still does so over any byte.
    return suits_fixed_point({largest_term(problem["a"], fixed_product_divisor(problem))});
  }
  std::vector<ScaledTerm> terms;
  for (const Tensor& input : problem.inputs) {
    terms.push_back(largest_term(input, problem["y"].scale()));
  }
  return suits_fixed_point(terms);
}

std::vector<Recipe> plan_quantized_map(const Planning& planning) {
  std::vector<Recipe> recipes = map_recipes(quantized_map(planning, false), planning);
  if (!takes_fixed_point(planning)) return recipes;
  std::vector<Recipe> fixed = map_recipes(quantized_map(planning, true), planning);
  const std::string fastest = fixed.front().algorithm.name;
  for (Recipe& recipe : fixed) {
    if (recipe.algorithm.name != fastest) break;
    recipe.algorithm.name = "fixed_point";
    recipe.algorithm.estimated_seconds *= fixed_point_handicap;
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

}  // namespace

Map scaling_map(const Planning& planning) {
  const Problem& problem = planning.problem;
  const DType y = problem["y"].dtype;
  const bool wide_integer = is_integer(y) && size_of(y) >= 4 && planning.device.has_f64;
  return {.output = map_operand(problem, "y"),
          .real = y == DType::f64 || wide_integer ? DType::f64 : ordinary_accumulator(problem)};
}

Planner quantized_planner(Planner plain) {
  return {[plain = std::move(plain)](const Planning& planning) {
            const Problem& problem = planning.problem;
            const bool quantized = problem.inputs.front().quantization || problem["y"].quantization;
            return quantized ? plan_quantized_map(planning) : plain.plan(planning);
          },
          [](const DeviceTraits& device) {
            std::vector<std::string> names = {"strided", "vectorised"};
            if (device.runtime == Runtime::opencl) names.emplace_back("fixed_point");
            return names;
          }};
}

}  // namespace assay::backend
