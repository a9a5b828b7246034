// The functions of functions.cl, as ops.
#include "backends/common/dialect/kernel_args.hpp"
#include "backends/common/elementwise/quantized.hpp"
#include "backends/common/moves/packing.hpp"

namespace assay::backend {
namespace {

/// Ops that take the same types, and share a kernel.
struct FunctionFamily {
  std::vector<std::string> functions;
  bool costly = false;
};

Map function_map(const Planning& planning, const FunctionFamily& family) {
  const Problem& problem = planning.problem;
  const DType dtype = problem.inputs.front().dtype;
  Map map{.output = map_operand(problem, "y"),
          .real = ordinary_accumulator(problem),
          .costly = family.costly};
  std::string arguments = map.add_widened(problem, problem.inputs.size() == 1 ? "x" : "a");
  if (problem.inputs.size() == 2) arguments += ", " + map.add_widened(problem, "b");
  const bool by_tanh =
      problem.op == "gelu" && problem.attribute<std::string>("approximate") == "tanh";
  for (const std::string& op : family.functions) {
    map.family.push_back(
        is_float(dtype) ? concat("NARROW(Y_TYPE, real_", op, "(", arguments, "))")
                        : concat("integer_", op, "(", kernel_type(dtype), ", ", arguments, ")"));
    if (op == (by_tanh ? "gelu_tanh" : problem.op)) map.result = map.family.back();
  }
  return map;
}

}  // namespace

void define_elementwise(PlannerRegistry& registry) {
  const std::vector<FunctionFamily> families = {
      {{"add", "sub", "mul", "min", "max"}},
      {{"div"}},
      {{"pow"}},
      {{"eq", "ne", "lt", "le", "gt", "ge"}},
      {{"relu", "neg", "abs", "sign", "square"}},
      {{"sqrt", "rsqrt", "reciprocal", "exp", "exp2", "log", "log2", "sin", "cos", "erf", "sigmoid",
        "tanh", "sigmoid2", "tanh2", "safelog"},
       true},
      {{"log1p", "expm1", "silu", "gelu", "gelu_tanh"}, true},
      {{"floor", "round"}},
      {{"is_finite"}},
  };
  for (const FunctionFamily& family : families) {
    const Planner planner =
        map_planner([family](const Planning& planning) { return function_map(planning, family); });
    for (const std::string& function : family.functions) {
      if (find_op(function) != nullptr)
        registry[function] = with_packing(quantized_planner(planner));
    }
  }
}

}  // namespace assay::backend
