#include "reference/defined/analysis.hpp"

#include <numbers>
#include <set>

#include "assay/op.hpp"
#include "reference/data/generate.hpp"

namespace assay::reference::defined {
namespace {

/// The rounding into an output is the Store's, and so is not counted as an intermediate's too.
int without_last_rounding(Graph& graph, int node, DType dtype) {
  Node copy = graph.nodes[node];
  if (copy.kind == Kind::view || copy.kind == Kind::concat) {
    for (int& operand : copy.operands) operand = without_last_rounding(graph, operand, dtype);
  } else if (copy.roundings > 0 && copy.narrow == dtype) {
    --copy.roundings;
    copy.is_named = false;
  }
  // Always a node of its own: a maximum may cancel elsewhere, and yet be an output.
  graph.nodes.push_back(std::move(copy));
  return static_cast<int>(graph.nodes.size()) - 1;
}

/// However wrong its weights, a weighted mean lies between the least and the greatest value.
std::optional<std::pair<int, int>> range_of(Builder& builder, int node) {
  const Graph& graph = builder.graph();
  while (graph.nodes[node].kind == Kind::view) node = graph.nodes[node].operands.front();
  const Node& mean = graph.nodes[node];
  if (mean.kind != Kind::product || mean.step || mean.size == 0 || mean.length == 0 ||
      graph.operand(mean, 0).sums_to_one != mean.length) {
    return std::nullopt;
  }
  const Value values = Value::of(mean.operands[1], {graph.operand(mean, 1).size});
  const int least = builder.extreme("min", values, {0}).node;
  return std::pair(least, builder.extreme("max", values, {0}).node);
}

void drop_unneeded(Graph& graph) {
  const std::vector<bool> needed = needed_by(graph, roots_of(graph));
  std::vector<int> moved(needed.size());
  std::vector<Node> nodes;
  for (size_t old = 0; old < needed.size(); ++old) {
    if (!needed[old]) continue;
    moved[old] = static_cast<int>(nodes.size());
    for (int& operand : nodes.emplace_back(std::move(graph.nodes[old])).operands) {
      operand = moved[operand];
    }
  }
  graph.nodes = std::move(nodes);
  for (Output& output : graph.outputs) {
    output.node = moved[output.node];
    if (output.range) output.range = {moved[output.range->first], moved[output.range->second]};
  }
}

/// What becomes of a value when one maximum grows by d: `add` times d is added, or it is
/// multiplied by exp(`rate` times d). NaN stands for anything else.
struct Response {
  double add = 0;
  double rate = 0;

  bool is_none() const { return std::abs(add) < 1e-6 && std::abs(rate) < 1e-6; }
};

Response response_of(const Graph& graph, const Node& node, const std::vector<Response>& known) {
  constexpr Response other{not_a_number, not_a_number};
  const auto is_none = [&](int operand) { return known[operand].is_none(); };
  if (std::ranges::all_of(node.operands, is_none) || is_comparison(node.function)) return {};
  const bool selects = node.function == "select";
  const Node& left = graph.operand(node, selects ? 1 : 0);
  const Node& right = graph.nodes[node.operands.back()];
  const Response a = known[node.operands[selects ? 1 : 0]];
  const Response b = known[node.operands.back()];
  const std::string& function = node.function;
  const bool scales = a.add == 0 && b.add == 0;
  const bool shifts = a.rate == 0 && b.rate == 0;

  if (node.kind == Kind::view || function == "copy" ||
      (node.kind == Kind::cast && is_float(node.dtype)))
    return a;
  if (selects && (left.kind == Kind::constant || right.kind == Kind::constant)) {
    return left.kind == Kind::constant ? b : a;
  }
  if (node.kind == Kind::sum && scales) return a;
  if ((node.kind == Kind::product || (node.kind == Kind::map && function == "mul")) && scales)
    return {0, a.rate + b.rate};
  if (node.kind != Kind::map) return other;
  if (function == "reciprocal" && scales) return {0, -a.rate};
  if (function == "log" && scales) return {a.rate, 0};
  if (function == "log2" && scales) return {a.rate / std::numbers::ln2, 0};
  if (!shifts) return other;
  if (function == "exp") return {0, a.add};
  if (function == "exp2") return {0, a.add * std::numbers::ln2};
  if (function == "neg") return {-a.add, 0};
  if (function == "add") return {a.add + b.add, 0};
  if (function == "sub") return {a.add - b.add, 0};
  if (function != "mul") return other;
  if (right.kind == Kind::constant) return {a.add * static_cast<double>(right.constant), 0};
  return left.kind == Kind::constant ? Response{b.add * static_cast<double>(left.constant), 0}
                                     : other;
}

/// The maximum that a softmax subtracts could be any number, so its error is none of the result's.
void find_maxima_that_cancel(Graph& graph) {
  for (size_t peak = 0; peak < graph.nodes.size(); ++peak) {
    if (graph.nodes[peak].kind != Kind::rank || graph.nodes[peak].size != graph.nodes[peak].lines ||
        graph.nodes[peak].function != "values") {
      continue;
    }
    std::vector<Response> responses(graph.nodes.size());
    responses[peak] = {1, 0};
    for (size_t node = peak + 1; node < responses.size(); ++node) {
      responses[node] = response_of(graph, graph.nodes[node], responses);
    }
    graph.nodes[peak].cancels =
        std::ranges::all_of(roots_of(graph), [&](int root) { return responses[root].is_none(); });
  }
  for (Node& node : graph.nodes) {
    if (node.kind == Kind::view) node.is_exact = graph.operand(node, 0).is_exact;
    node.is_exact |= node.cancels;
  }
}

/// As in h * sigmoid(h), where both factors carry the error of h.
void find_related_operands(Graph& graph) {
  std::vector<std::set<int>> sources(graph.nodes.size());
  for (size_t place = 0; place < sources.size(); ++place) {
    Node& node = graph.nodes[place];
    if (node.is_exact) continue;
    if (node.kind == Kind::map || node.kind == Kind::cast) {
      for (const int operand : node.operands) {
        for (const int source : sources[operand]) {
          node.has_related_operands |= !sources[place].insert(source).second;
        }
      }
    }
    if (sources[place].empty()) sources[place] = {static_cast<int>(place)};
  }
}

void find_uses(Graph& graph) {
  for (Node& node : graph.nodes) node.only_feeds_exp = true;
  for (const int root : roots_of(graph)) graph.nodes[root].only_feeds_exp = false;
  for (size_t place = graph.nodes.size(); place-- > 0;) {
    const Node& node = graph.nodes[place];
    const bool is_map = node.kind == Kind::map;
    for (size_t at = 0; at < node.operands.size(); ++at) {
      Node& operand = graph.nodes[node.operands[at]];
      operand.may_be_distributed |= is_map && is_among(node.function, {"add", "sub", "mul"});
      const Node& other = graph.operand(node, node.operands.size() - 1 - at);
      const bool keeps_it_negative =
          node.kind == Kind::view ||
          (is_map && is_among(node.function, {"add", "select", "copy"})) ||
          (node.function == "sub" && at == 0) ||
          (node.function == "mul" && other.kind == Kind::constant && other.constant > 0);
      operand.only_feeds_exp &= node.cancels || is_among(node.function, {"exp", "exp2"}) ||
                                (keeps_it_negative && node.only_feeds_exp);
    }
  }
}

/// The greatest magnitude that an integer node can have, from those of the nodes before it.
double greatest_integer(const Node& node, const std::vector<double>& known) {
  constexpr double any = 0x1p63;
  if (is_float(node.type)) return any;
  if (node.kind == Kind::constant) return std::abs(static_cast<double>(node.constant));
  if (node.kind == Kind::iota) return static_cast<double>(node.size);
  if (node.function == "indices") return static_cast<double>(node.length);
  if (is_comparison(node.function)) return 1;
  double most = node.operands.empty() || node.step || node.kind == Kind::scatter ? any : 0;
  for (const int operand : node.operands) most = std::max(most, known[operand]);
  if (is_among(node.function, {"mul", "square"})) {
    most =
        node.kind == Kind::scan ? any : known[node.operands.front()] * known[node.operands.back()];
  } else if (node.kind == Kind::sum || node.kind == Kind::scan) {
    most *= static_cast<double>(node.length);
  } else if (is_among(node.function, {"add", "sub"})) {
    most *= 2;
  }
  return std::min(most, node.type == DType::i64 ? any : 0x1p31);
}

}  // namespace

Graph finish_graph(Builder& builder, const Problem& problem, const std::vector<Value>& outputs) {
  Graph& graph = builder.graph();
  for (const Value& output : outputs) {
    const int node = builder.dense(output);
    const DType dtype = problem.outputs[graph.outputs.size()].dtype;
    graph.outputs.push_back({without_last_rounding(graph, node, dtype), range_of(builder, node)});
  }
  drop_unneeded(graph);
  find_maxima_that_cancel(graph);
  find_related_operands(graph);
  find_uses(graph);
  return std::move(graph);
}

DrawCounts draws_behind(const Graph& graph, int node) {
  const std::vector<bool> needed = needed_by(graph, {node});
  int64_t own = graph.nodes[node].size;
  int64_t shared = own;
  for (size_t place = 0; place < needed.size(); ++place) {
    const Node& reader = graph.nodes[place];
    if (!needed[place] || reader.is_exact) continue;
    if (reader.kind == Kind::scan) shared = std::min(shared, reader.lines);
    if (reader.kind == Kind::view && reader.window.repeats()) {
      shared = std::min(shared, graph.operand(reader, 0).size);
    }
    if (reader.kind == Kind::gather) own = std::min(own, graph.operand(reader, 0).size);
    if (reader.kind != Kind::product) continue;
    // A factor's error reaches a whole row of results, and its largest elements count the most.
    for (const int factor : reader.operands) own = std::min(own, graph.nodes[factor].size / 8);
  }
  return {static_cast<double>(std::max<int64_t>(own, 1)),
          static_cast<double>(std::max<int64_t>(std::min(own, shared), 1))};
}

Combination combination_in(const Graph& graph) {
  Combination most = Combination::none;
  bool multiplies = false;
  for (const Node& node : graph.nodes) {
    multiplies |= node.kind == Kind::product || is_among(node.function, {"mul", "square"});
    if (node.step) most = std::max(most, combination_of(*node.step));
    if (node.kind == Kind::rank || node.kind == Kind::scatter)
      most = std::max(most, Combination::choice);
    if (node.kind == Kind::sum || node.kind == Kind::scan || node.kind == Kind::product ||
        (node.kind == Kind::scatter && node.function == "add")) {
      most = std::max(most, multiplies ? Combination::products : Combination::sum);
    }
  }
  return most;
}

bool is_narrow(const Graph& graph) {
  return std::ranges::any_of(graph.nodes, [](const Node& node) {
    return node.roundings > 0 && size_of(node.narrow) == 2 && node.function != "copy";
  });
}

bool needs_long_double(const Graph& graph, const Problem& problem) {
  // Indices, which are what most i64 tensors hold, are exact in a double, and so is arithmetic on
  // positions. What is worked out from an i64 input may be of any size.
  const bool gives_i64 = std::ranges::count(problem.outputs, DType::i64, &Tensor::dtype) > 0;
  std::vector<double> most;
  for (const Node& node : graph.nodes) {
    most.push_back(greatest_integer(node, most));
    const bool only_passes = node.kind == Kind::input
                                 ? !gives_i64
                                 : node.kind == Kind::rank || node.kind == Kind::view ||
                                       node.kind == Kind::constant || node.kind == Kind::cast ||
                                       node.function == "select";
    if (node.type == DType::f64) return true;
    if (node.type == DType::i64 && !only_passes && most.back() >= 0x1p53) return true;
  }
  return false;
}

std::vector<int> roots_of(const Graph& graph) {
  std::vector<int> roots;
  for (const Output& output : graph.outputs) {
    roots.push_back(output.node);
    if (output.range) roots.insert(roots.end(), {output.range->first, output.range->second});
  }
  return roots;
}

std::vector<bool> needed_by(const Graph& graph, const std::vector<int>& roots) {
  std::vector<bool> needed(graph.nodes.size());
  for (const int root : roots) needed[root] = true;
  for (size_t node = needed.size(); node-- > 0;) {
    if (!needed[node]) continue;
    for (const int operand : graph.nodes[node].operands) needed[operand] = true;
  }
  return needed;
}

}  // namespace assay::reference::defined
