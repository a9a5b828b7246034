// Ops in which each result depends on one element of each input.
#include <cmath>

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

enum class Takes { floats, numbers, any_dtype };
enum class Form {
  plain,        ///< All operands have one type.
  quantizable,  ///< That, or all are quantized, each in its own way.
  predicate,    ///< The inputs have one type, and y is bool.
};

struct FunctionRow {
  const char* name;
  int arity;
  Takes takes;
  Form form;
  const char* summary;
};

constexpr FunctionRow function_rows[] = {
    {"add", 2, Takes::numbers, Form::quantizable, "y = a + b; plain integers wrap"},
    {"sub", 2, Takes::numbers, Form::quantizable, "y = a - b; plain integers wrap"},
    {"mul", 2, Takes::numbers, Form::quantizable, "y = a * b; plain integers wrap"},
    {"div", 2, Takes::numbers, Form::quantizable,
     "y = a / b; plain integers truncate and wrap, and give 0 where b is 0"},
    {"min", 2, Takes::any_dtype, Form::quantizable, "The lesser of a and b; NaN if either is"},
    {"max", 2, Takes::any_dtype, Form::quantizable, "The greater of a and b; NaN if either is"},
    {"pow", 2, Takes::floats, Form::plain, "y = a to the power b, with the special cases of C"},
    {"eq", 2, Takes::any_dtype, Form::predicate, "Whether a = b"},
    {"ne", 2, Takes::any_dtype, Form::predicate, "Whether a differs from b; true if either is NaN"},
    {"lt", 2, Takes::any_dtype, Form::predicate, "Whether a < b"},
    {"le", 2, Takes::any_dtype, Form::predicate, "Whether a <= b"},
    {"gt", 2, Takes::any_dtype, Form::predicate, "Whether a > b"},
    {"ge", 2, Takes::any_dtype, Form::predicate, "Whether a >= b"},
    {"relu", 1, Takes::numbers, Form::quantizable, "y = max(x, 0); NaN stays"},
    {"neg", 1, Takes::numbers, Form::plain, "y = -x; integers wrap"},
    {"abs", 1, Takes::numbers, Form::plain, "y = |x|; integers wrap"},
    {"sign", 1, Takes::numbers, Form::plain, "1 above zero, -1 below, and else 0, also for NaN"},
    {"square", 1, Takes::numbers, Form::plain, "y = x * x; integers wrap"},
    {"floor", 1, Takes::numbers, Form::plain, "The greatest whole number that is not above x"},
    {"round", 1, Takes::numbers, Form::plain,
     "The whole number nearest to x; of two, the even one"},
    {"sqrt", 1, Takes::floats, Form::plain, "The square root of x"},
    {"rsqrt", 1, Takes::floats, Form::plain, "y = 1 / sqrt(x)"},
    {"reciprocal", 1, Takes::floats, Form::plain, "y = 1 / x"},
    {"exp", 1, Takes::floats, Form::plain, "y = e^x"},
    {"exp2", 1, Takes::floats, Form::plain, "y = 2^x"},
    {"expm1", 1, Takes::floats, Form::plain, "y = e^x - 1, accurate also for a small x"},
    {"log1p", 1, Takes::floats, Form::plain, "y = ln(1 + x), accurate also for a small x"},
    {"log", 1, Takes::floats, Form::plain, "The natural logarithm of x"},
    {"log2", 1, Takes::floats, Form::plain, "The logarithm of x to base 2"},
    {"sin", 1, Takes::floats, Form::plain, "The sine of x, in radians"},
    {"cos", 1, Takes::floats, Form::plain, "The cosine of x, in radians"},
    {"erf", 1, Takes::floats, Form::plain, "The error function of x"},
    {"sigmoid", 1, Takes::floats, Form::plain, "y = 1 / (1 + e^-x)"},
    {"tanh", 1, Takes::floats, Form::plain, "The hyperbolic tangent of x"},
    {"sigmoid2", 1, Takes::floats, Form::plain, "y = 1 / (1 + 2^-x)"},
    {"tanh2", 1, Takes::floats, Form::plain, "y = tanh(x ln 2)"},
    {"safelog", 1, Takes::floats, Form::plain, "ln x where x > 0, and else -50, also for NaN"},
    {"silu", 1, Takes::floats, Form::plain, "y = x * sigmoid(x)"},
    {"gelu", 1, Takes::floats, Form::plain, "y = x * (1 + erf(x / sqrt(2))) / 2"},
    {"is_finite", 1, Takes::any_dtype, Form::predicate, "Whether x is neither infinite nor NaN"},
};

void check_function(const FunctionRow& row, const Problem& problem) {
  const Tensor& first = problem[row.arity == 1 ? "x" : "a"];
  if (row.takes == Takes::floats) expect_float(problem, first.name);
  if (row.takes == Takes::numbers && first.dtype == DType::boolean) {
    refuse(first.name, first.name, " is bool; ", problem.op, " expects numbers");
  }
  const bool quantized = row.form == Form::quantizable && first.quantization;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    expect_quantized(problem, tensor.name, quantized);
    if (tensor.name == "y" && row.form == Form::predicate) {
      expect_dtype(tensor, {DType::boolean}, "in " + problem.op);
    } else if (!quantized) {
      expect_dtype(tensor, {first.dtype}, concat("when ", first.name, " is ", first.dtype));
    }
  }
}

OpDefinition function_op(const FunctionRow& row) {
  using Names = std::vector<std::string>;
  OpDefinition op =
      elementwise_op(row.name, row.summary, row.arity == 1 ? Names{"x"} : Names{"a", "b"},
                     [&row](Problem& problem) { check_function(row, problem); });
  if (row.form == Form::predicate) {
    op.suggest_type = [](const Problem&, Tensor& tensor) {
      if (tensor.name == "y") tensor.dtype = DType::boolean;
    };
  }
  return op;
}

OpDefinition select_op() {
  const auto check = [](Problem& problem) {
    expect_dtype(problem["cond"], {DType::boolean}, "in select");
    const DType dtype = problem["a"].dtype;
    for (const char* name : {"a", "b", "y"}) {
      expect_quantized(problem, name, false);
      expect_dtype(problem[name], {dtype}, concat("when a is ", dtype));
    }
  };
  OpDefinition op = elementwise_op(
      "select", "The bits of a where cond is true, and else those of b", {"cond", "a", "b"}, check);
  op.suggest_type = [](const Problem& problem, Tensor& tensor) {
    if (tensor.name == "cond") tensor.dtype = DType::boolean;
    if (const Tensor* a = problem.find("a")) tensor.dtype = a->dtype;
  };
  return op;
}

/// Makes the value an integer for a plain integer or bool y, and else a real.
void check_fill(Problem& problem) {
  const Tensor& y = problem["y"];
  Attribute& value = problem.attributes.at("value");
  const auto* whole = std::get_if<int64_t>(&value);
  const long double stated =
      whole != nullptr ? static_cast<long double>(*whole) : std::get<double>(value);
  if (is_float(y.dtype) || y.quantization) {
    value = static_cast<double>(stated);
    return;
  }
  const long double stored = y.dtype == DType::boolean ? (stated != 0 ? 1 : 0) : std::trunc(stated);
  const auto [lowest, highest] = integer_range(y.dtype);
  if (std::isnan(stored) || stored < lowest || stored > highest) {
    refuse("value", "value is ", describe(value), "; expected ", lowest, " to ", highest,
           " when y is ", y.dtype);
  }
  value = static_cast<int64_t>(stored);
}

OpDefinition fill_op() {
  OpDefinition op = elementwise_op("fill", "The same value everywhere", {}, check_fill);
  op.outputs.front().summary = "States its shape";
  op.attributes = {{"value", AttributeType::number, std::nullopt,
                    "A real number, also for a quantized y; for a plain integer it is truncated"}};
  op.infer_shape = [](const Problem&, std::string_view) { return std::optional<Dims>(); };
  return op;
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
  const DType dtype = problem["y"].dtype;
  if (is_fp8(dtype)) return;
  if (!problem.attribute<bool>("saturate")) {
    refuse("saturate", "saturate is false, but y is ", dtype, "; expected an 8-bit float");
  }
  // A plugin that was built before this attribute would refuse every cast that had it.
  problem.attributes.erase("saturate");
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
  cast.attributes = {
      alpha_attribute("Multiplies first"),
      {"saturate", AttributeType::boolean, true,
       "Only for an 8-bit float y. If false, an overflow gives infinity, or NaN in f8e4m3"}};
  copy.takes_narrow_types = cast.takes_narrow_types = true;

  for (const OpDefinition& op :
       {copy, cast, select_op(), fill_op(),
        conversion_op("quantize", "From floats to a quantized type", false, true),
        conversion_op("dequantize", "From a quantized type to floats", true, false),
        conversion_op("rescale", "From one quantization to another", true, true)}) {
    registry[op.name] = op;
  }
  for (const FunctionRow& row : function_rows) registry[row.name] = function_op(row);
  registry["gelu"].attributes = {
      {"approximate",
       AttributeType::choice,
       std::string("none"),
       "With tanh, tanh(sqrt(2 / pi) * (x + 0.044715 x^3)) stands in for the erf",
       {"none", "tanh"}}};
}

}  // namespace assay
