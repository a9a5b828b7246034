// Normalizations: by Assay's norms, or as one fused expression.
#include <algorithm>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

std::string moments_over(const Dims& axes) {
  return concat("mean = reduce_mean(x, ", axes, "); variance = reduce_mean(square(x - mean), ",
                axes, "); ");
}

double epsilon_of(const BoundNode& node) { return node.attribute_or<double>("epsilon", 1e-5F); }

void require_f32_statistics(const BoundNode& node) {
  if (node.attribute_or<int64_t>("stash_type", 1) != 1)
    node.lacks("with statistics that are not f32");
}

std::string scaled_and_shifted(const BoundNode& node) {
  return concat("y = (x - mean) / sqrt(variance + ", epsilon_of(node), ") * scale + bias");
}

/// x, and then the inputs that have a value for each channel.
Operands channel_operands(const BoundNode& node, const std::vector<std::string>& names) {
  Operands operands{{"x", node.input(0)}};
  for (const std::string& name : names) {
    operands.push_back({name, aligned_at(node.input(operands.size()), 1, node.input(0).rank())});
  }
  return operands;
}

Values translate_batch_normalization(const BoundNode& node) {
  if (!node.flag("training_mode")) {
    if (node.has("is_test") && !node.flag("is_test")) node.lacks("in training, before opset 14");
    node.draft.limit(node.input(4), 0.25, 2);
    return {node.draft.formula(scaled_and_shifted(node),
                               channel_operands(node, {"scale", "bias", "mean", "variance"}))};
  }
  Dims axes = counting(2, node.input(0).rank());
  axes.insert(axes.begin(), 0);
  const std::string formula =
      concat(moments_over(axes), scaled_and_shifted(node), "; momentum = ", node.real("momentum"),
             "; new_mean = old_mean * momentum + mean * (1 - momentum)",
             "; new_variance = old_variance * momentum + variance * (1 - momentum)");
  const Value old = node.input(3);
  const Values results = node.draft.call(
      "expr", channel_operands(node, {"scale", "bias", "old_mean", "old_variance"}),
      {{"formula", formula}}, {{"y"}, {"new_mean", old.dtype()}, {"new_variance", old.dtype()}});
  return {results[0], results[1].reshape(old.shape()), results[2].reshape(old.shape())};
}

/// `op` over the axes from `axis` on, with the node's scale and bias.
Value row_norm(const BoundNode& node, const std::string& op, int64_t axis, DType dtype) {
  require_f32_statistics(node);
  Operands inputs{{"x", node.input(0)}};
  const Dims row(inputs[0].value.shape().begin() + axis, inputs[0].value.shape().end());
  Operands factors{{"gain", node.input(1)}};
  if (node.has_input(2)) factors.push_back({"bias", node.input(2)});
  const bool fit_rows = std::ranges::all_of(factors, [&](const Operand& factor) {
    const Dims& shape = factor.value.shape();
    return factor.value.size() == product(row) &&
           std::mismatch(row.rbegin(), row.rend(), shape.rbegin(), shape.rend()).first ==
               row.rend();
  });
  for (const auto& [name, value] : fit_rows ? factors : Operands()) {
    inputs.push_back({name, value.reshape(row)});
  }
  Value y = node.draft.apply(op, inputs, {{"axis", axis}, {"epsilon", epsilon_of(node)}},
                             {.dtype = dtype});
  if (fit_rows) return y;
  factors.insert(factors.begin(), {"x", y});
  return node.draft.formula(node.has_input(2) ? "x * gain + bias" : "x * gain", factors);
}

Values translate_layer_normalization(const BoundNode& node) {
  const Value x = node.input(0);
  const Value y = row_norm(node, "layer_norm", node.axis(), x.dtype());
  if (node.output_count() == 1) return {y};
  const std::string formula = concat(moments_over(counting(node.axis(), x.rank())),
                                     "inverse = 1 / sqrt(variance + ", epsilon_of(node), ")");
  const Values moments = node.draft.call("expr", {{"x", x}}, {{"formula", formula}},
                                         {{"mean", DType::f32}, {"inverse", DType::f32}});
  return {y, moments[0], moments[1]};
}

Values translate_group_normalization(const BoundNode& node) {
  require_f32_statistics(node);
  const Value x = node.input(0);
  const int64_t groups = node.integer("num_groups");
  node.require(x.rank() >= 2 && groups > 0, "channels and groups");
  // Before opset 21 there is a scale for each group, and since then for each channel.
  const Value y =
      node.draft.formula(moments_over({2, 3}) + scaled_and_shifted(node),
                         {{"x", x.reshape({x.shape()[0], groups, x.shape()[1] / groups, -1})},
                          {"scale", node.input(1).reshape({groups, -1, 1})},
                          {"bias", node.input(2).reshape({groups, -1, 1})}});
  return {y.reshape(x.shape())};
}

Values translate_rms_normalization(const BoundNode& node) {
  const int64_t axis = node.axis(node.attribute_or<int64_t>("axis", -1), node.input(0).rank());
  return {row_norm(node, "rms_norm", axis, node.input(1).dtype())};
}

Values translate_lp_normalization(const BoundNode& node) {
  const int64_t power = node.integer("p");
  node.require(power == 1 || power == 2, "a p of 1 or 2");
  return {node.draft.formula(
      concat("norm = ", power == 1 ? "(reduce_sum(abs(x), " : "sqrt(reduce_sum(square(x), ",
             node.axis(), ")); select(norm == 0, 0, x / norm)"),
      {{"x", node.input(0)}})};
}

}  // namespace

void add_normalization_ops(Translations& all) {
  all["BatchNormalization"] = translate_batch_normalization;
  all["LayerNormalization"] = translate_layer_normalization;
  all["GroupNormalization"] = translate_group_normalization;
  all["LpNormalization"] = translate_lp_normalization;
  all["RMSNormalization"] = translate_rms_normalization;
  all["InstanceNormalization"] = [](const BoundNode& node) {
    return Values{node.draft.formula(
        moments_over(counting(2, node.input(0).rank())) + scaled_and_shifted(node),
        channel_operands(node, {"scale", "bias"}))};
  };
  all["MeanVarianceNormalization"] = [](const BoundNode& node) {
    // As in the op's function body, whose variance is a difference of two means.
    const Dims& axes = node.attribute<Dims>("axes");
    return Values{node.draft.formula(
        concat("mean = reduce_mean(x, ", axes, "); (x - mean) / (sqrt(reduce_mean(square(x), ",
               axes, ") - square(mean)) + ", node.attribute_or("epsilon", 1e-9), ")"),
        {{"x", node.input(0)}})};
  };
}

}  // namespace assay::importer
