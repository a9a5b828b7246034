// Arithmetic, comparisons and activations.
#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

/// Before opset 7, `axis` says where the second operand lies within the first.
Operands two_operands(const BoundNode& node) {
  const Value a = node.input(0);
  const Value b = node.input(1);
  const bool is_placed = node.flag("broadcast") && node.has("axis");
  return {{"a", a}, {"b", is_placed ? aligned_at(b, node.axis(), a.rank()) : b}};
}

Translation unary_op(const std::string& op) {
  return [=](const BoundNode& node) {
    return Values{node.draft.apply(op, {{"x", node.input(0)}})};
  };
}

Translation binary_op(const std::string& op) {
  return [=](const BoundNode& node) { return Values{node.draft.apply(op, two_operands(node))}; };
}

/// Over x, or a and b. The attributes are assigned to their names first.
Translation formula_op(const std::string& formula, const std::vector<std::string>& attributes = {},
                       std::optional<DType> dtype = {}) {
  return [=](const BoundNode& node) {
    std::string text;
    for (const std::string& name : attributes) text += concat(name, " = ", node.real(name), "; ");
    Operands inputs = node.has_input(1) ? two_operands(node) : Operands{{"x", node.input(0)}};
    return Values{node.draft.formula(text + formula, std::move(inputs), {.dtype = dtype})};
  };
}

/// Any number of inputs, combined from the left.
Translation variadic_op(const std::string& op, bool averages = false) {
  return [=](const BoundNode& node) {
    if (node.input_count() == 2 && !averages) return binary_op(op)(node);
    Operands inputs{{"x0", node.input(0)}};
    std::string text = "x0";
    for (size_t index = 1; index < node.input_count(); ++index) {
      inputs.push_back({concat("x", index), node.input(index)});
      text = concat(op, "(", text, ", x", index, ")");
    }
    if (averages) text += concat(" / ", node.input_count());
    return Values{node.draft.formula(text, std::move(inputs))};
  };
}

Values translate_pow(const BoundNode& node) {
  // ONNX leaves open how an integer's power is rounded and how it overflows.
  if (!is_float(node.input(0).dtype())) node.lacks("of integers");
  const bool is_mixed = node.input(0).dtype() != node.input(1).dtype();
  return (is_mixed ? formula_op("pow(a, b)", {}, node.input(0).dtype()) : binary_op("pow"))(node);
}

Values translate_prelu(const BoundNode& node) {
  const Value x = node.input(0);
  // Before opset 7 there is a slope for each channel, and no broadcasting.
  const Value slope = node.version() < 7 ? aligned_at(node.input(1), 1, x.rank()) : node.input(1);
  return {node.draft.formula("select(x < 0, slope * x, x)", {{"x", x}, {"slope", slope}})};
}

Values translate_clip(const BoundNode& node) {
  Operands inputs{{"x", node.input(0)}};
  std::string text = "x";
  const auto limit = [&](const char* function, const char* attribute, size_t index) {
    if (node.has_input(index)) inputs.push_back({concat(attribute, "imum"), node.input(index)});
    if (!node.has_input(index) && !node.has(attribute)) return;
    text = concat(function, "(", text, ", ",
                  node.has(attribute) ? to_string(node.real(attribute)) : inputs.back().name, ")");
  };
  limit("max", "min", 1);
  limit("min", "max", 2);
  return {node.draft.formula(text, std::move(inputs))};
}

Values translate_is_inf(const BoundNode& node) {
  return formula_op(concat("(x == -inf) * ", node.flag("detect_negative"), " + (x == inf) * ",
                           node.flag("detect_positive")),
                    {}, DType::boolean)(node);
}

Values translate_mod(const BoundNode& node) {
  if (is_float(node.input(0).dtype())) node.lacks("of floats");
  // Without fmod, the remainder takes the divisor's sign.
  return formula_op(node.flag("fmod")
                        ? "a - a / b * b"
                        : "r = a - a / b * b; select(sign(r) * sign(b) < 0, r + b, r)")(node);
}

std::string gelu_form(const BoundNode& node) {
  auto form = node.attribute_or<std::string>("approximate", "none");
  node.require(form == "none" || form == "tanh", "the approximation none or tanh");
  return form;
}

/// Times the second input, if there is one.
Values translate_swish(const BoundNode& node) {
  const double alpha = node.attribute_or("alpha", 1.0);
  if (alpha == 1) return (node.has_input(1) ? formula_op("silu(a) * b") : unary_op("silu"))(node);
  return formula_op(node.has_input(1) ? concat("a * sigmoid(", alpha, " * a) * b")
                                      : concat("x * sigmoid(", alpha, " * x)"))(node);
}

Values translate_dropout(const BoundNode& node) {
  const bool trains = node.has_input(2) ? node.number(2) != Attribute(int64_t{0})
                                        : node.has("is_test") && !node.flag("is_test");
  const bool drops_nothing = node.has_input(1) && node.number(1) == Attribute(0.0);
  if (trains && !drops_nothing) leave_out("it depends on NumPy's random numbers", "Dropout");
  const Value x = node.input(0);
  const DType mask = node.version() < 10 ? x.dtype() : DType::boolean;
  return {x, node.draft.apply("fill", {}, {{"value", int64_t{1}}},
                              {.dtype = mask, .shape = x.shape()})};
}

void add_activations(Translations& all) {
  all["Celu"] = formula_op("max(0, x) + min(0, alpha * (exp(x / alpha) - 1))", {"alpha"});
  all["Elu"] = formula_op("select(x < 0, alpha * (exp(x) - 1), x)", {"alpha"});
  all["GeGLU"] = [](const BoundNode& node) {
    return formula_op(concat("gelu(a, ", gelu_form(node), ") * b"))(node);
  };
  all["Gelu"] = [](const BoundNode& node) {
    return node.draft.call("gelu", {{"x", node.input(0)}}, {{"approximate", gelu_form(node)}},
                           {{}});
  };
  all["HardSigmoid"] = formula_op("max(0, min(1, alpha * x + beta))", {"alpha", "beta"});
  all["HardSwish"] = formula_op("x * max(0, min(1, x * (1 / 6) + 0.5))");
  all["LeakyRelu"] = formula_op("select(x < 0, alpha * x, x)", {"alpha"});
  all["Mish"] = formula_op("x * tanh(log(exp(x) + 1))");
  all["PRelu"] = translate_prelu;
  all["Selu"] = formula_op("gamma * select(x > 0, x, alpha * exp(x) - alpha)", {"alpha", "gamma"});
  all["Shrink"] =
      formula_op("select(x < -lambd, x + bias, select(x > lambd, x - bias, 0))", {"bias", "lambd"});
  all["Softplus"] = formula_op("log(exp(x) + 1)");
  all["Softsign"] = formula_op("x / (1 + abs(x))");
  all["Swish"] = all["SwiGLU"] = translate_swish;
  all["ThresholdedRelu"] = formula_op("select(x > alpha, x, 0)", {"alpha"});
}

}  // namespace

void add_elementwise_ops(Translations& all) {
  for (const char* name :
       {"Abs", "Cos", "Erf", "Exp", "Expm1", "Floor", "Log", "Log1p", "Neg", "Reciprocal", "Relu",
        "Round", "Sigmoid", "Sign", "Sin", "Sqrt", "Tanh"}) {
    all[name] = unary_op(lowercase(name));
  }
  for (const char* name : {"Add", "Div", "Mul", "Sub"}) all[name] = binary_op(lowercase(name));
  for (const auto& [name, op] : {std::pair{"Equal", "eq"},
                                 {"Greater", "gt"},
                                 {"GreaterOrEqual", "ge"},
                                 {"Less", "lt"},
                                 {"LessOrEqual", "le"},
                                 {"And", "min"},
                                 {"Or", "max"},
                                 {"Xor", "ne"}}) {
    all[name] = binary_op(op);
  }
  all["Max"] = variadic_op("max");
  all["Min"] = variadic_op("min");
  all["Sum"] = variadic_op("add");
  all["Mean"] = variadic_op("add", true);
  all["Not"] = formula_op("x == 0", {}, DType::boolean);
  all["IsNaN"] = formula_op("x != x", {}, DType::boolean);
  all["IsInf"] = translate_is_inf;
  all["Ceil"] = formula_op("-floor(-x)");
  all["Mod"] = translate_mod;
  all["Pow"] = translate_pow;
  all["Clip"] = translate_clip;
  all["Dropout"] = translate_dropout;
  all["Where"] = [](const BoundNode& node) {
    return node.draft.call("select",
                           {{"cond", node.input(0)}, {"a", node.input(1)}, {"b", node.input(2)}},
                           {}, {{.dtype = node.input(1).dtype()}});
  };
  add_activations(all);
}

}  // namespace assay::importer
