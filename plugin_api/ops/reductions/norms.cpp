// rms_norm, layer_norm and their gradients.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "assay/ops/norm.hpp"
#include "plugin_api/src/expr/syntax.hpp"
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

bool is_per_column(std::string_view operand) {
  return operand.ends_with("gain") || operand.ends_with("bias");
}

Dims norm_shape(const Problem& problem, std::string_view operand) {
  const Tensor& x = problem["x"];
  if (x.rank() == 0) refuse("x", "x has rank 0; expected at least one axis");
  const int axis = indexed_axis(problem, x);
  return {x.shape.begin() + (is_per_column(operand) ? axis : 0), x.shape.end()};
}

void suggest_norm_type(const Problem& problem, Tensor& tensor) {
  const Tensor* model = problem.find("x");
  const Tensor* closer = tensor.name == "sum"         ? problem.find("residual")
                         : is_per_column(tensor.name) ? problem.find("gain")
                                                      : nullptr;
  if (closer != nullptr) model = closer;
  if (model != nullptr) tensor.dtype = model->dtype;
}

void check_norm(Problem& problem) {
  const Tensor& x = problem["x"];
  expect_no_channel_blocks(problem);
  expect_float_beside(x, x);
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    expect_float_beside(tensor, x);
    expect_shape(&tensor, norm_shape(problem, tensor.name),
                 is_per_column(tensor.name) ? "that of x from the axis on" : "that of x");
  }
  const double epsilon = problem.attribute<double>("epsilon");
  if (!std::isfinite(epsilon) || epsilon < 0) {
    refuse("epsilon", "epsilon is ", epsilon, "; expected a finite number, 0 or more");
  }
  const Tensor* sum = problem.find("sum");
  if (sum != nullptr && !sum->alias.empty() && sum->alias == problem["y"].alias) {
    refuse("sum", "sum and y both overwrite ", sum->alias, "; expected only one of them to");
  }
  problem.attributes["axis"] = int64_t{indexed_axis(problem, x)};
}

Dims axes_between(int64_t first, int64_t end) {
  Dims axes(end - first);
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

}  // namespace

bool Statement::reads(std::string_view other) const {
  return std::ranges::count(expr::parse_formula(formula).terms(), other, &expr::Term::name) > 0;
}

std::vector<Statement> norm_statements(const Problem& problem) {
  const Tensor& x = problem["x"];
  const int64_t axis = problem.attribute<int64_t>("axis");
  const bool centres = problem.op.starts_with("layer");
  const auto has = [&](const char* operand) { return problem.find(operand) != nullptr; };
  const auto row_mean = [&](const std::string& terms) {
    return concat("reduce_mean(", terms, ", ", axes_between(axis, x.rank()), ")");
  };
  const auto column_sum = [&](const std::string& terms) {
    return axis == 0 ? terms : concat("reduce_sum(", terms, ", ", axes_between(0, axis), ")");
  };
  std::vector<Statement> all;
  const auto let = [&](std::string name, std::string formula, std::optional<DType> rounds = {}) {
    all.push_back({std::move(name), std::move(formula), rounds});
  };

  const DType stream = problem[has("sum") ? "sum" : "x"].dtype;
  let("sum", has("residual") ? "x + residual" : "x", stream);
  if (centres) let("mean", row_mean("sum"));
  let("centred", centres ? "sum - mean" : "sum");
  let("scale", concat("rsqrt(", row_mean("square(centred)"), " + ",
                      problem.attribute<double>("epsilon"), ")"));
  if (!has("dy")) {
    // Many models round after the norm proper, and apply the gain and the bias in that type.
    const DType narrow = size_of(x.dtype) == 2 ? x.dtype : problem["y"].dtype;
    std::string result = "centred * scale";
    if (has("gain")) {
      let("normalised", result, narrow);
      result = "normalised * gain";
    }
    if (has("bias")) {
      let("unbiased", result, narrow);
      result = "unbiased + bias";
    }
    let("y", result);
    return all;
  }
  let("normalised", "centred * scale");
  let("dnormalised", has("gain") ? "dy * gain" : "dy");
  let("dx", concat("scale * (dnormalised - normalised * ", row_mean("dnormalised * normalised"),
                   centres ? " - " + row_mean("dnormalised") : "", ")"));
  if (has("dgain")) let("dgain", column_sum("dy * normalised"));
  if (has("dbias")) let("dbias", column_sum("dy"));
  return all;
}

void define_norms(OpRegistry& registry) {
  const auto add = [&](OpDefinition op, double flops) {
    op.attributes = {
        {"axis", AttributeType::integer, int64_t{-1}, "A row runs from this axis to the last"},
        {"epsilon", AttributeType::real, 1e-5, "Added under the root"}};
    op.suggest_type = suggest_norm_type;
    op.infer_shape = norm_shape;
    op.check = check_norm;
    op.flops = [flops](const Problem& problem) {
      return flops * static_cast<double>(problem["x"].element_count());
    };
    op.combination = Combination::sum;
    registry[op.name] = op;
  };
  const OperandDefinition gain{"gain", "The shape of a row", true};
  const auto add_pair = [&](const std::string& name, std::string summary, double flops) {
    add({.name = name,
         .summary = std::move(summary),
         .inputs = {{"x", "Floats"},
                    gain,
                    {"bias", "The shape of a row", true},
                    {"residual", "The shape of x; added to it first", true}},
         .outputs = {{"y", "The shape of x", false, {"x", "residual"}},
                     {"sum", "x + residual", true, {"x", "residual"}}}},
        flops);
    add({.name = name + "_backward",
         .summary = "The gradients of " + name,
         .inputs = {{"x", "What was normalised: with a residual, the sum"},
                    gain,
                    {"dy", "The shape of x"}},
         .outputs = {{"dx", "The shape of x", false, {"x", "dy"}},
                     {"dgain", "The shape of a row", true},
                     {"dbias", "The shape of a row", true}}},
        2.5 * flops);
  };
  add_pair("rms_norm", "y = gain * x / sqrt(mean(x^2) + epsilon) + bias, over each row", 4);
  add_pair("layer_norm", "y = gain * (x - mean) / sqrt(variance + epsilon) + bias, over each row",
           6);
}

}  // namespace assay
