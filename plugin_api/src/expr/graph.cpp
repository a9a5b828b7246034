// From a typed text to the graph of one problem's outputs.
#include <algorithm>

#include "assay/ops/broadcast.hpp"
#include "plugin_api/src/expr/typing.hpp"

namespace assay::expr {
namespace {

int fraction_bits(DType dtype) { return facts_of(dtype).fraction_bits; }

std::optional<int> bits_to_keep(const Problem& problem, DType from, DType to) {
  const int64_t asked = problem.is("expr") ? problem.attribute<int64_t>("round_bits") : -1;
  if (asked < -1 || asked > fraction_bits(DType::f64)) {
    refuse("round_bits", "round_bits is ", asked, "; expected 0 to 52, or -1 for none");
  }
  if (asked < 0 || !is_float(from) || to == DType::boolean) return std::nullopt;
  const int kept = is_float(to) ? std::min(static_cast<int>(asked), fraction_bits(to)) : 0;
  return kept < fraction_bits(from) ? std::optional(kept) : std::nullopt;
}

void find_seed(const Problem& problem, Graph& graph) {
  if (problem.is("expr") || problem.attributes.contains("seed")) {
    graph.seed = problem.attribute<int64_t>("seed");
  }
  const auto seed = std::ranges::find(problem.inputs, "seed", &Tensor::name);
  if (seed == problem.inputs.end()) return;
  if (seed->dtype != DType::i64 || seed->rank() != 0) {
    refuse("seed", "the input seed is ", seed->dtype, " ", seed->shape, "; expected i64 []");
  }
  if (graph.seed != 0) refuse("seed", "seed is both an attribute and an input");
  graph.seed_input = static_cast<int>(seed - problem.inputs.begin());
}

/// Drops the nodes that no output needs, with their constants and their share of the shape.
void prune(const Problem& problem, Graph& graph) {
  std::vector<bool> needed(graph.nodes.size());
  for (const Output& output : graph.outputs) needed[output.node] = true;
  for (size_t node = needed.size(); node-- > 0;) {
    if (!needed[node]) continue;
    for (const int operand : graph.nodes[node].operands) needed[operand] = true;
  }
  std::vector<Node> nodes;
  std::vector<Constant> constants;
  std::vector<int> moved(needed.size());
  graph.shape.assign(graph.shape.size(), 1);
  for (size_t old = 0; old < needed.size(); ++old) {
    if (!needed[old]) continue;
    moved[old] = static_cast<int>(nodes.size());
    Node& node = nodes.emplace_back(graph.nodes[old]);
    for (int& operand : node.operands) operand = moved[operand];
    graph.shape = broadcast_shapes(graph.shape, node.shape).value();
    if (node.kind != Kind::constant) continue;
    constants.push_back(graph.constants[node.constant]);
    node.constant = static_cast<int>(constants.size()) - 1;
  }
  for (Output& output : graph.outputs) output.node = moved[output.node];
  for (const Tensor& output : problem.outputs) {
    graph.shape = broadcast_shapes(graph.shape, output.shape).value();
  }
  if (std::ranges::count(nodes, Kind::reduce, &Node::kind) == 0) graph.reduced_axes.clear();
  graph.nodes = std::move(nodes);
  graph.constants = std::move(constants);
}

Graph graph_of_syntax(const Problem& problem, const Syntax& syntax) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    if (operand == max_operands) {
      refuse(tensor.name, tensor.name, " is operand ", operand + 1, "; the limit is ",
             max_operands);
    }
    if (tensor.quantization) {
      refuse(tensor.name, tensor.name, " has a scale; an expression takes plain tensors");
    }
    if (tensor.channel_block != 1) {
      refuse(tensor.name, tensor.name, " has channel blocks; an expression takes strides alone");
    }
  }
  if (problem.outputs.empty()) refuse("y", problem.op, " needs an output");
  TypedText typed = type_text(problem, syntax);
  Graph& graph = typed.graph;
  // The element count of the whole must not overflow, even where no operand has that shape.
  Tensor whole{.name = "the expression", .dtype = DType::u8, .shape = graph.shape};
  whole.strides.resize(graph.shape.size());
  whole.alignment = 1;
  check_tensor(whole);
  for (const Tensor& output : problem.outputs) {
    const Assigned& result = typed.result(syntax, output.name);
    if (broadcast_shapes(result.shape, output.shape) != output.shape) {
      refuse(output.name, output.name, " has the shape ", output.shape, "; expected ", result.shape,
             " or one that it broadcasts to");
    }
    graph.outputs.push_back({result.node,
                             bits_to_keep(problem, graph.nodes[result.node].type, output.dtype),
                             first_rounding_site + syntax.last_assignment(output.name)});
  }
  find_seed(problem, graph);
  prune(problem, graph);
  return std::move(graph);
}

}  // namespace

Graph graph_of(const Problem& problem) { return graph_of_syntax(problem, syntax_of(problem)); }

Graph graph_of(const Problem& problem, std::string_view formula) {
  return graph_of_syntax(problem, parse_formula(formula));
}

Dims shape_of(const Problem& problem, std::string_view formula, std::string_view output) {
  const Syntax syntax = parse_formula(formula);
  return type_text(problem, syntax).result(syntax, output).shape;
}

}  // namespace assay::expr
