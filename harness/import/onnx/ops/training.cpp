// Losses and optimizers.
#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

Value likelihood_loss(const BoundNode& node, const Value& log_probabilities) {
  Draft& draft = node.draft;
  const Value target = node.input(1);
  node.require(target.rank() > 0, "a batch of targets");
  node.require(log_probabilities.rank() > 1, "an axis of classes");
  draft.limit(target, 0, std::max<int64_t>(log_probabilities.shape()[1] - 1, 0));
  Operands inputs;
  std::string counted = "1";
  Value index = target;
  if (node.has("ignore_index")) {
    // An ignored target need not be a class.
    counted = concat("target != ", node.integer("ignore_index"));
    index = draft.formula(concat("select(", counted, ", target, 0)"), {{"target", target}});
    inputs.push_back({"target", target});
  }
  Dims one_class = target.shape();
  one_class.insert(one_class.begin() + 1, 1);
  const Value picked = draft.apply("gather_elements",
                                   {{"x", log_probabilities}, {"index", index.reshape(one_class)}},
                                   {{"axis", int64_t{1}}});
  inputs.push_back({"picked", picked.reshape(target.shape())});
  const bool weighs = node.has_input(2);
  if (weighs) {
    inputs.push_back({"weight", draft.apply("gather", {{"x", node.input(2)}, {"index", index}})});
  }

  const auto masked = [&](const std::string& term) {
    return node.has("ignore_index") ? concat("select(", counted, ", ", term, ", 0)") : term;
  };
  const Output output{.dtype = picked.dtype()};
  const std::string loss = masked(weighs ? "-picked * weight" : "-picked");
  const std::string& reduction = node.text("reduction");
  if (reduction == "none") return draft.formula(loss, inputs, output);
  node.require(reduction == "sum" || reduction == "mean", "the reduction none, sum or mean");
  std::string formula = concat("reduce_sum(", loss, ")");
  if (reduction == "mean") {
    formula += weighs || node.has("ignore_index")
                   ? concat(" / reduce_sum(", masked(weighs ? "weight" : "1"), ")")
                   : concat(" / ", target.size());
  }
  return draft.formula(formula, inputs, output).reshape({});
}

/// The inputs are the rate, the step count, all tensors, all their gradients, and then each kind
/// of state. The formula writes `y`, and `new_` and the name of each state.
Values optimizer_step(const BoundNode& node, const std::string& formula,
                      const std::vector<std::string>& states) {
  const size_t count = node.output_count() / (1 + states.size());
  node.require(node.input_count() == 2 + count * (2 + states.size()), "a state for each tensor");
  const std::string text =
      concat("g = gradient + ", node.real("norm_coefficient"), " * x; ", formula);
  Values results(count * (1 + states.size()));
  for (size_t tensor = 0; tensor < count; ++tensor) {
    const Value x = node.input(2 + tensor);
    Operands inputs{{"x", x},
                    {"gradient", node.input(2 + count + tensor)},
                    {"rate", node.input(0)},
                    {"t", node.input(1)}};
    std::vector<Output> outputs{{"y", x.dtype()}};
    for (const std::string& state : states) {
      inputs.push_back({state, node.input(2 + (1 + outputs.size()) * count + tensor)});
      outputs.push_back({"new_" + state, x.dtype()});
    }
    const Values written = node.draft.call("expr", inputs, {{"formula", text}}, outputs);
    for (size_t kind = 0; kind < written.size(); ++kind) {
      results[kind * count + tensor] = written[kind];
    }
  }
  return results;
}

Values translate_adagrad(const BoundNode& node) {
  return optimizer_step(
      node,
      concat("new_h = h + g * g; y = x - rate / (1 + t * ", node.real("decay_factor"),
             ") * g / (sqrt(new_h) + ", node.real("epsilon"), ")"),
      {"h"});
}

Values translate_adam(const BoundNode& node) {
  return optimizer_step(
      node,
      concat("alpha = ", node.real("alpha"), "; beta = ", node.real("beta"),
             "; new_v = alpha * v + (1 - alpha) * g; new_h = beta * h + (1 - beta) * g * g"
             "; r = select(t > 0, rate * sqrt(1 - pow(beta, t)) / (1 - pow(alpha, t)), rate)"
             "; y = (1 - ",
             node.real("norm_coefficient_post"), ") * (x - r * new_v / (sqrt(new_h) + ",
             node.real("epsilon"), "))"),
      {"v", "h"});
}

Values translate_momentum(const BoundNode& node) {
  return optimizer_step(
      node,
      concat("alpha = ", node.real("alpha"), "; new_v = alpha * v + select(t > 0, ",
             node.real("beta"), " * g, g); y = x - rate * ",
             node.text("mode") == "nesterov" ? "(g + alpha * new_v)" : "new_v"),
      {"v"});
}

}  // namespace

void add_training_ops(Translations& all) {
  all["NegativeLogLikelihoodLoss"] = [](const BoundNode& node) {
    return Values{likelihood_loss(node, node.input(0))};
  };
  all["SoftmaxCrossEntropyLoss"] = [](const BoundNode& node) {
    const Value log_probabilities = log_softmax_along(node.draft, node.input(0), 1);
    return Values{likelihood_loss(node, log_probabilities), log_probabilities};
  };
  all["ai.onnx.preview.training.Adagrad"] = translate_adagrad;
  all["ai.onnx.preview.training.Adam"] = translate_adam;
  all["ai.onnx.preview.training.Momentum"] = translate_momentum;
}

}  // namespace assay::importer
