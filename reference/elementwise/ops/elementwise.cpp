// The scalar functions as ops: floats within their ULP bounds, and plain integers exactly.
#include "reference/arrays/parallel.hpp"
#include "reference/bounds/scalar_functions.hpp"
#include "reference/elementwise/data.hpp"
#include "reference/elementwise/operands.hpp"
#include "reference/elementwise/quantized.hpp"

namespace assay::reference {
namespace {

Expected expect_integer_function(const ScalarFunction& function, const Problem& problem,
                                 const std::vector<BroadcastOperand>& operands) {
  Array ideal(problem["y"].dtype, problem["y"].element_count());
  const bool is_truth = ideal.dtype() == DType::boolean;
  ideal.set_each_bits([&](int64_t index) {
    std::array<int64_t, 2> arguments{};
    for (size_t each = 0; each < operands.size(); ++each) {
      arguments[each] = operands[each].operand.array().integer(operands[each].source(index));
    }
    const int64_t result = function.on_integers(arguments.data());
    return is_truth ? int64_t{result != 0} : result;
  });
  return {std::move(ideal)};
}

/// A sum or product that is rounded to at least 2p + 2 bits and then to p is correctly rounded.
/// That holds of double for every shorter type and of f32 for the 16-bit ones, so these need no
/// bound when they are computed in double.
bool rounds_correctly(std::string_view op) {
  return op == "add" || op == "sub" || op == "mul" || op == "square";
}

template <class Float>
Expected expect_float_function(const ScalarFunction& function, const Problem& problem,
                               const std::vector<BroadcastOperand>& operands) {
  const auto result_at = [&function, operands](const Arithmetic<Float>& arithmetic, int64_t index) {
    std::array<Bounded<Float>, 2> arguments;
    for (size_t each = 0; each < operands.size(); ++each) {
      const auto& [operand, source] = operands[each];
      const Float value = operand.array().real(source(index));
      arguments[each] = Bounded<Float>::exactly(value);
      if (arithmetic.precision().flushes && operand.is_subnormal(source(index))) {
        arguments[each].admit(std::copysign(Float{0}, value));
      }
    }
    const bool exact = std::ranges::none_of(arguments, [](auto x) { return x.low < x.high; });
    return std::pair{function(arithmetic, arguments[0], arguments[1]), exact};
  };
  const Tensor& y = problem["y"];
  const DType ordinary = ordinary_accumulator(problem);
  const Arithmetic<Float> plain(precision_of(ordinary));
  Array ideal(y.dtype, y.element_count());
  ideal.set_each_value([&](int64_t index) { return result_at(plain, index).first.value; });
  return {std::move(ideal), Store(y),
          [result_at, ordinary, unbounded = rounds_correctly(function.name)](
              int64_t index, const Contract& contract) {
            const Arithmetic<Float> arithmetic(precision_of(ordinary, contract));
            const auto [result, exact_arguments] = result_at(arithmetic, index);
            return unbounded && exact_arguments ? Estimate{result.value}
                                                : arithmetic.estimate(result);
          }};
}

Expected expect_function(const ScalarFunction& function, const Problem& problem,
                         const Inputs& inputs) {
  if (problem["y"].quantization) return expect_quantized_function(problem, inputs);
  const std::vector<BroadcastOperand> operands = broadcast_operands(problem, inputs);
  const DType dtype = problem.inputs.front().dtype;
  if (!is_float(dtype)) return expect_integer_function(function, problem, operands);
  return dtype == DType::f64 && !rounds_correctly(function.name)
             ? expect_float_function<Real>(function, problem, operands)
             : expect_float_function<double>(function, problem, operands);
}

}  // namespace

void define_elementwise(OracleRegistry& registry) {
  for (const ScalarFunction& function : scalar_functions()) {
    if (function.name == "select") continue;     // As an op it moves bits; see copy.cpp.
    if (function.name == "gelu_tanh") continue;  // As an op it is an attribute of gelu.
    registry[std::string(function.name)] = {
        [](const Problem& problem) {
          return problem["y"].quantization ? quantized_function_data(problem)
                                           : function_data(problem);
        },
        [&function](const Problem& problem, const Inputs& inputs, DataKind /*kind*/) {
          const bool by_tanh =
              problem.op == "gelu" && problem.attribute<std::string>("approximate") == "tanh";
          return only(expect_function(by_tanh ? *find_scalar_function("gelu_tanh") : function,
                                      problem, inputs));
        }};
  }
}

}  // namespace assay::reference
