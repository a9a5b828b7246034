#include "reference/defined/rules.hpp"

#include "assay/op.hpp"
#include "reference/bounds/scalar_functions.hpp"

namespace assay::reference {
namespace {

using Way = StepRule::Way;

bool only_moves(const Problem& step) {
  static const std::vector<std::string> moves{"copy",   "transpose", "extract",
                                              "insert", "gather",    "gather_elements"};
  return std::ranges::count(moves, step.op) > 0 ||
         (step.op == "scatter_slices" && !step.attribute<bool>("accumulate")) ||
         (step.op == "scatter_elements" && step.attribute<std::string>("reduce") == "assign");
}

/// The step as a formula, if it is one. Gives a reduction's output the axes that a formula keeps.
std::optional<std::string> formula_of(Problem& step) {
  if (find_scalar_function(step.op) != nullptr) {
    std::vector<std::string> names;
    for (const OperandDefinition& input : find_op(step.op)->inputs) names.push_back(input.name);
    return concat(step.op, "(", join(names), ")");
  }
  if (step.op == "cast") {
    const std::string scaled = step.attribute<double>("alpha") == 1 ? "x" : "alpha * x";
    return is_float(step["y"].dtype) ? scaled : concat("cast(", scaled, ", ", step["y"].dtype, ")");
  }
  const bool reduces = step.op.starts_with("reduce_") || step.op.starts_with("arg");
  if (!reduces && step.op != "softmax" && step.op != "softmax_backward") return std::nullopt;
  const auto axes = step.attributes.find(step.attributes.contains("axes") ? "axes" : "axis");
  const bool over_all = step.inputs.front().rank() == 0 || axes->second == Attribute(Dims{});
  const std::string over = over_all ? ")" : concat(", ", axes->first, ")");
  if (step.op == "softmax") {
    return concat("e = exp(x - reduce_max(x", over, "); e / reduce_sum(e", over);
  }
  if (!reduces) return concat("dx = y * (dy - reduce_sum(y * dy", over, ")");
  std::string formula = concat(step.op, "(x", over);
  step.outputs.front().shape.clear();
  step.outputs.front().shape = expr::shape_of(step, formula, "y");
  return formula;
}

StepRule rule_of(const Problem& step) {
  StepRule rule{.problem = step};
  bool is_plain = true;
  for (auto* tensors : {&rule.problem.inputs, &rule.problem.outputs}) {
    for (const Tensor& tensor : *tensors) {
      is_plain = is_plain && !tensor.quantization && tensor.channel_block == 1;
    }
  }
  if (only_moves(step)) {
    rule.way = Way::move;
  } else if (!is_plain) {
    rule.way = Way::oracle;
  } else if (step.op == "expr") {
    rule.graph = expr::graph_of(step);
    const bool rounds = std::ranges::any_of(rule.graph.outputs, [](const expr::Output& output) {
      return output.round_bits.has_value();
    });
    rule.way = rounds ? Way::oracle : Way::graph;
  } else if (const std::optional<std::string> formula = formula_of(rule.problem)) {
    rule.graph = expr::graph_of(rule.problem, *formula);
    rule.way = Way::graph;
  } else if (oracle_for(step.op).bilinear != nullptr && step.outputs.size() == 1 &&
             is_float(step.inputs.front().dtype)) {
    rule.way = Way::products;
  }
  return rule;
}

/// The inputs that say where to read or write, and so cannot be intervals.
std::vector<bool> steering_inputs(const StepRule& rule) {
  std::vector<bool> steers;
  for (const Tensor& input : rule.problem.inputs) {
    steers.push_back(rule.way == Way::oracle || (rule.way == Way::move && input.name == "index"));
  }
  for (const expr::Node& node : rule.graph.nodes) {
    if (node.index >= 0) steers[node.index] = true;
  }
  if (rule.graph.seed_input >= 0) steers[rule.graph.seed_input] = true;
  return steers;
}

bool keeps_exactness(const StepRule& rule) {
  if (std::ranges::count(rule.is_exact, false) > 0) return false;
  const auto is_whole = [](const Tensor& tensor) {
    return !is_float(tensor.dtype) && !tensor.quantization;
  };
  const bool has_floats = std::ranges::any_of(
      rule.graph.nodes, [](const expr::Node& node) { return is_float(node.type); });
  return rule.way == Way::move || rule.problem.op.starts_with("arg") ||
         (rule.way == Way::graph && !has_floats &&
          std::ranges::all_of(rule.problem.outputs, is_whole));
}

}  // namespace

size_t variable_named(const host::Program& program, const std::string& name) {
  for (size_t variable = 0; variable < program.variables.size(); ++variable) {
    if (program.variables[variable].whole.tensor.name == name) return variable;
  }
  refuse(name, "the reference's steps have no tensor '", name, "'");
}

std::vector<StepRule> rules_of(const host::Program& program) {
  std::vector<StepRule> rules;
  std::vector<bool> is_exact(program.variables.size(), true);
  for (const host::Program::Step& step : program.steps) {
    StepRule& rule = rules.emplace_back(rule_of(step.problem));
    for (const host::View& view : step.views) {
      rule.variables.push_back(variable_named(program, view.tensor.name));
    }
    const std::vector<bool> steers = steering_inputs(rule);
    for (size_t input = 0; input < steers.size(); ++input) {
      rule.is_exact.push_back(is_exact[rule.variables[input]]);
      if (rule.is_exact.back() || !steers[input]) continue;
      refuse("reference", "step ", rules.size(), " of the reference (", step.problem.op,
             ") cannot carry the rounding errors in its input ", step.problem.inputs[input].name,
             "; there it can read only the case's inputs, or moves of them");
    }
    for (size_t operand = steers.size(); operand < step.views.size(); ++operand) {
      if (!keeps_exactness(rule)) is_exact[rule.variables[operand]] = false;
    }
  }
  return rules;
}

std::vector<InputNeeds> needs_of(const Problem& problem, const host::Program& program,
                                 const std::vector<StepRule>& rules) {
  std::vector<InputNeeds> of_variables(program.variables.size());
  for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
    const size_t inputs = rule->problem.inputs.size();
    std::vector<bool> positive;
    for (size_t operand = inputs; operand < rule->variables.size(); ++operand) {
      positive.push_back(of_variables[rule->variables[operand]].positive);
    }
    // Sums of products, moves and pools of positive numbers are positive.
    std::vector<InputNeeds> needs(inputs, {.positive = positive.front()});
    if (rule->way == Way::graph) needs = needs_of(rule->problem, rule->graph, positive);
    for (size_t input = 0; input < inputs; ++input) {
      InputNeeds& all = of_variables[rule->variables[input]];
      all.positive |= needs[input].positive;
      all.is_seed |= needs[input].is_seed;
      if (const auto& extent = needs[input].extent) {
        all.extent = std::min(*extent, all.extent.value_or(*extent));
      }
    }
  }
  std::vector<InputNeeds> needs;
  for (const Tensor& input : problem.inputs) {
    needs.push_back(of_variables[variable_named(program, input.name)]);
  }
  return needs;
}

}  // namespace assay::reference
