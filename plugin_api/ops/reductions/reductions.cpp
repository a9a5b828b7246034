// Ops in which each result depends on a whole line of the input.
#include <algorithm>
#include <numeric>

#include "assay/ops/reduction.hpp"
#include "plugin_api/src/index_rules.hpp"
#include "plugin_api/src/type_rules.hpp"

namespace assay {
namespace {

/// The input whose axes the attributes count.
const Tensor& lined_input(const Problem& problem) {
  if (const Tensor* logits = problem.find("logits")) return *logits;
  return problem[problem.find("x") != nullptr ? "x" : "y"];
}

std::vector<int> listed_axes(const Problem& problem, const Tensor& x) {
  const Attribute& stated = problem.attributes.find("axes")->second;
  const auto* single = std::get_if<int64_t>(&stated);
  const Dims listed = single != nullptr ? Dims{*single} : std::get<Dims>(stated);
  const int rank = std::max(x.rank(), 1);
  std::vector<int> axes(listed.empty() ? rank : 0);
  std::iota(axes.begin(), axes.end(), 0);
  for (const int64_t axis : listed) {
    if (axis < -rank || axis >= rank) {
      refuse("axes", "axes has ", axis, "; expected ", -rank, " to ", rank - 1, " for x ", x.shape);
    }
    axes.push_back(static_cast<int>(axis < 0 ? axis + rank : axis));
  }
  std::ranges::sort(axes);
  if (const auto twice = std::ranges::adjacent_find(axes); twice != axes.end()) {
    refuse("axes", "axes ", listed, " names axis ", *twice, " twice");
  }
  return axes;
}

int64_t line_length(const Problem& problem) {
  int64_t length = 1;
  for (const int axis : reduced_axes(problem)) length *= lined_input(problem).shape[axis];
  return length;
}

std::optional<Dims> reduced_shape(const Problem& problem, std::string_view /*output*/) {
  const std::vector<int> axes = reduced_axes(problem);
  Dims shape = problem["x"].shape;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    shape[*axis] = 1;
    if (!problem.attribute<bool>("keep_dims")) shape.erase(shape.begin() + *axis);
  }
  return shape;
}

std::optional<Dims> selected_shape(const Problem& problem, std::string_view /*output*/) {
  const int64_t k = problem.attribute<int64_t>("k");
  Dims shape = problem["x"].shape;
  const int64_t least = shape.empty() ? 1 : 0;
  if (k < least || k > line_length(problem)) {
    refuse("k", "k is ", k, "; expected ", least, " to ", line_length(problem), " for x ", shape);
  }
  for (const int axis : reduced_axes(problem)) shape[axis] = k;
  return shape;
}

void expect_same_dtype(const Tensor& tensor, const Tensor& model) {
  expect_dtype(tensor, {model.dtype}, concat("as ", model.name, " is"));
}

void check_sum(const Problem& problem) {
  if (problem["x"].dtype == DType::boolean) {
    refuse("x", "x is bool; ", problem.op, " expects numbers");
  }
  expect_same_dtype(problem["y"], problem["x"]);
}

void check_extreme(const Problem& problem) {
  if (line_length(problem) == 0) {
    refuse("x", "x ", problem["x"].shape, " is empty along a reduced axis; ", problem.op,
           " expects at least one element");
  }
  if (problem.op.starts_with("arg")) {
    expect_dtype(problem["y"], {DType::i64}, "in " + problem.op);
  } else {
    expect_same_dtype(problem["y"], problem["x"]);
  }
}

void check_softmax(const Problem& problem) {
  const Tensor& first = lined_input(problem);
  expect_dtype(first, {DType::f64, DType::f32, DType::f16, DType::bf16}, "in " + problem.op);
  expect_same_dtype(problem.outputs.front(), first);
  if (const Tensor* dy = problem.find("dy")) {
    expect_same_dtype(*dy, first);
    if (dy->shape != first.shape) {
      refuse("dy", "dy has the shape ", dy->shape, "; expected that of y, ", first.shape);
    }
  }
}

void check_cross_entropy(const Problem& problem) {
  check_softmax(problem);
  const Tensor& y = problem["y"];
  const Tensor& labels = problem["labels"];
  if (y.rank() != 2) refuse("y", "y has the shape ", y.shape, "; expected [N, C]");
  if (y.shape[0] > 0 && y.shape[1] == 0) {
    refuse("y", "y has the shape ", y.shape, "; expected a class for its labels to name");
  }
  expect_indices(labels);
  if (labels.shape != Dims{y.shape[0]}) {
    refuse("labels", "labels has the shape ", labels.shape, "; expected [", y.shape[0],
           "], one for each row of y");
  }
}

void check_top_k(const Problem& problem) {
  const Tensor& x = problem["x"];
  const Tensor& values = problem["values"];
  if (values.quantization.has_value() != x.quantization.has_value()) {
    refuse("values", "only one of x and values has a scale; expected both or neither");
  }
  if (!x.quantization) expect_same_dtype(values, x);
  expect_one_scale(&x);
  expect_one_scale(&values);
  expect_indices(problem["indices"]);
  if (problem["indices"].dtype == DType::i32 && line_length(problem) > INT32_MAX) {
    refuse("indices", "indices is i32; expected i64 for an axis of ", line_length(problem));
  }
}

void suggest_line_type(const Problem& problem, Tensor& tensor) {
  const bool counts = tensor.name == "indices" || tensor.name == "labels" ||
                      (tensor.name == "y" && problem.op.starts_with("arg"));
  if (counts) {
    tensor.dtype = DType::i64;
  } else if (!problem.inputs.empty()) {
    tensor.dtype = problem.inputs.front().dtype;
    if (!tensor.quantization) tensor.quantization = problem.inputs.front().quantization;
  }
}

/// Adds what the whole family shares. Flops count for each element of the first input.
void add_line_op(OpRegistry& registry, OpDefinition op, void (*check)(const Problem&),
                 double flops) {
  op.suggest_type = suggest_line_type;
  if (!op.infer_shape) {
    op.infer_shape = [](const Problem& problem, std::string_view) {
      return lined_input(problem).shape;
    };
  }
  op.check = [check](Problem& problem) {
    expect_no_channel_blocks(problem);
    if (problem.op != "top_k") expect_unscaled(problem);
    check(problem);
    const std::vector<int> axes = reduced_axes(problem);
    if (problem.attributes.contains("axes")) {
      problem.attributes["axes"] = Dims(axes.begin(), axes.end());
    } else if (problem.attributes.contains("axis")) {
      problem.attributes["axis"] = int64_t{axes.empty() ? 0 : axes.front()};
    }
  };
  op.flops = [flops](const Problem& problem) {
    return flops * static_cast<double>(lined_input(problem).element_count());
  };
  const bool picks = check == check_extreme || check == check_top_k;
  if (check != check_cross_entropy) op.combination = picks ? Combination::choice : Combination::sum;
  registry[op.name] = op;
}

}  // namespace

std::vector<int> reduced_axes(const Problem& problem) {
  const Tensor& x = lined_input(problem);
  std::vector<int> axes = {x.rank() - 1};
  if (problem.attributes.contains("axes")) axes = listed_axes(problem, x);
  if (problem.attributes.contains("axis")) axes = {indexed_axis(problem, x)};
  if (x.rank() == 0) axes.clear();
  return axes;
}

void define_reductions(OpRegistry& registry) {
  const AttributeDefinition axis{"axis", AttributeType::integer, int64_t{-1}, "To work along"};
  const AttributeDefinition axes{"axes", AttributeType::int_per_axis, Dims{},
                                 "To reduce; an empty list means all"};
  const AttributeDefinition keep_dims{"keep_dims", AttributeType::boolean, false,
                                      "Leaves each reduced axis in y, with extent 1"};
  const auto add_reduction = [&](std::string name, std::string summary,
                                 const AttributeDefinition& along, void (*check)(const Problem&)) {
    add_line_op(registry,
                {.name = std::move(name),
                 .summary = std::move(summary),
                 .inputs = {{"x", "The values"}},
                 .outputs = {{"y", "One result for each line of x"}},
                 .attributes = {along, keep_dims},
                 .infer_shape = reduced_shape},
                check, 1);
  };
  add_reduction("reduce_sum", "The sum, or 0 of nothing; integers wrap", axes, check_sum);
  add_reduction("reduce_mean", "The mean, or NaN of nothing; integers floor", axes, check_sum);
  add_reduction("reduce_max", "The greatest value; NaN propagates", axes, check_extreme);
  add_reduction("reduce_min", "The least value; NaN propagates", axes, check_extreme);
  add_reduction("argmax", "The first index of a NaN, or else of the greatest value", axis,
                check_extreme);
  add_reduction("argmin", "The first index of a NaN, or else of the least value", axis,
                check_extreme);

  const OperandDefinition probabilities{"y", "The result of softmax"};
  const OperandDefinition gradient{"dx", "The gradient for the input of softmax"};
  add_line_op(registry,
              {.name = "softmax",
               .summary = "y = exp(x) / sum(exp(x)), without overflow",
               .inputs = {{"x", "The logits"}},
               .outputs = {{"y", "The shape of x"}},
               .attributes = {axis}},
              check_softmax, 5);
  add_line_op(registry,
              {.name = "softmax_backward",
               .summary = "dx = y * (dy - sum(y * dy))",
               .inputs = {probabilities, {"dy", "The shape of y"}},
               .outputs = {gradient},
               .attributes = {axis}},
              check_softmax, 4);
  add_line_op(registry,
              {.name = "softmax_cross_entropy_backward",
               .summary = "dx = y - onehot(labels), for y of shape [N, C]",
               .inputs = {probabilities, {"labels", "[N], each from -C to C - 1"}},
               .outputs = {gradient}},
              check_cross_entropy, 1);
  add_line_op(
      registry,
      {.name = "top_k",
       .summary = "The k greatest or least values, sorted; NaN is greatest, and ties keep order",
       .inputs = {{"x", "The values"}},
       .outputs = {{"values", "The shape of x, with k along the axis"},
                   {"indices", "Where along the axis each value lies in x"}},
       .attributes = {{"k", AttributeType::integer, std::nullopt, "From 0 to the axis's extent"},
                      axis,
                      {"largest", AttributeType::boolean, true, "False takes the least"}},
       .infer_shape = selected_shape},
      check_top_k, 1);
}

}  // namespace assay
