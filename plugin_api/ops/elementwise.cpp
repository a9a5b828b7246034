// Ops in which each result depends on one element of each input.
#include "assay/ops/broadcast.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

std::optional<Dims> broadcast_inputs(const Problem& problem, std::string_view /*output*/) {
  Dims shape;
  for (const Tensor& input : problem.inputs) {
    const std::optional<Dims> joined = broadcast_shapes(shape, input.shape);
    if (!joined) {
      refuse(input.name, input.name, " ", input.shape, " does not broadcast with ",
             problem.inputs.front().name, " ", shape);
    }
    shape = *joined;
  }
  return shape;
}

OpDefinition elementwise_op(std::string name, std::string summary,
                            const std::vector<std::string>& inputs,
                            std::function<void(Problem&)> check) {
  OpDefinition op{.name = std::move(name),
                  .summary = std::move(summary),
                  .outputs = {{"y", "The result", false, inputs}},
                  .infer_shape = broadcast_inputs,
                  .check = std::move(check),
                  .flops = [](const Problem& problem) {
                    return static_cast<double>(problem["y"].element_count());
                  }};
  for (const std::string& input : inputs) {
    op.inputs.push_back({input, inputs.size() > 1 ? "Broadcasts to y" : "The shape of y"});
  }
  return op;
}

void expect_quantized(const Problem& problem, const std::string& name, bool quantized) {
  const Tensor& tensor = problem[name];
  if (tensor.quantization.has_value() == quantized) return;
  refuse(name, name, quantized ? " has no scale; " : " has a scale; ", problem.op, " expects ",
         quantized ? "a quantized i8, u8 or i32" : "a plain tensor", " there");
}

void expect_float(const Problem& problem, const std::string& name) {
  expect_dtype(problem[name], {DType::f64, DType::f32, DType::f16, DType::bf16},
               "in " + problem.op);
}

/// All operands are quantized, each in its own way, or all are of one plain numeric type.
void check_arithmetic(Problem& problem) {
  const Tensor& a = problem["a"];
  if (a.dtype == DType::boolean) refuse("a", "a is bool; ", problem.op, " expects numbers");
  for (const char* name : {"b", "y"}) {
    expect_quantized(problem, name, a.quantization.has_value());
    if (!a.quantization) expect_dtype(problem[name], {a.dtype}, concat("when a is ", a.dtype));
  }
}

void check_copy(Problem& problem) {
  expect_dtype(problem["y"], {problem["x"].dtype}, "as x is; use cast to convert");
  if (problem["y"].quantization != problem["x"].quantization) {
    refuse("y", "y and x differ in scale or zero point; use rescale to convert");
  }
}

void check_cast(Problem& problem) {
  expect_quantized(problem, "x", false);
  expect_quantized(problem, "y", false);
  check_finite_factors(problem);
}

/// Between real numbers and quantized ones, or between two quantizations.
OpDefinition conversion_op(std::string name, std::string summary, bool from_quantized,
                           bool to_quantized) {
  OpDefinition op =
      elementwise_op(std::move(name), std::move(summary), {"x"}, [=](Problem& problem) {
        for (const auto& [operand, quantized] :
             {std::pair{"x", from_quantized}, {"y", to_quantized}}) {
          if (!quantized) expect_float(problem, operand);
          expect_quantized(problem, operand, quantized);
        }
      });
  // One case dtype cannot suit both sides, so the other side gets the usual type of its kind.
  op.suggest_type = [=](const Problem&, Tensor& tensor) {
    const bool quantized = tensor.name == "x" ? from_quantized : to_quantized;
    if (quantized == is_float(tensor.dtype)) tensor.dtype = quantized ? DType::i8 : DType::f32;
  };
  return op;
}

}  // namespace

void define_elementwise(OpRegistry& registry) {
  OpDefinition copy = elementwise_op("copy", "The same bits in another layout", {"x"}, check_copy);
  copy.suggest_type = [](const Problem& problem, Tensor& tensor) {
    if (tensor.name != "y") return;
    tensor.dtype = problem["x"].dtype;
    tensor.quantization = problem["x"].quantization;
  };
  OpDefinition cast = elementwise_op(
      "cast",
      "y = alpha * x in y's type; to an integer it truncates and saturates, and NaN gives 0", {"x"},
      check_cast);
  cast.attributes = {alpha_attribute("Multiplies first")};

  for (const OpDefinition& op :
       {elementwise_op("add", "y = a + b; plain integers wrap", {"a", "b"}, check_arithmetic), copy,
        cast, conversion_op("quantize", "From floats to a quantized type", false, true),
        conversion_op("dequantize", "From a quantized type to floats", true, false),
        conversion_op("rescale", "From one quantization to another", true, true)}) {
    registry[op.name] = op;
  }
}

}  // namespace assay
