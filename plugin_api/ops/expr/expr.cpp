// Fused expressions: an op whose text says what its operands are.
#include <algorithm>

#include "assay/op.hpp"
#include "plugin_api/src/expr/typing.hpp"

namespace assay {
namespace {

using expr::Graph;
using expr::Kind;

bool holds_positions(const expr::Syntax& syntax, std::string_view name) {
  return name == "seed" || std::ranges::any_of(syntax.terms(), [&](const expr::Term& term) {
           const expr::Signature* function = term.function;
           return function != nullptr &&
                  (function->family == expr::Family::take ||
                   function->family == expr::Family::onehot) &&
                  syntax.terms()[term.arguments[function->operands - 1]].name == name;
         });
}

void name_expr_operands(const Problem& problem, OperandNames& names) {
  const expr::Syntax syntax = expr::syntax_of(problem);
  // A case with no dtype takes that of its first input, which should be data.
  std::stable_partition(names.inputs.begin(), names.inputs.end(),
                        [&](const std::string& name) { return !holds_positions(syntax, name); });
  const bool writes_y = syntax.last_assignment("y") >= 0 && !std::ranges::count(names.inputs, "y");
  if ((writes_y || names.outputs.empty()) && !std::ranges::count(names.outputs, "y")) {
    names.outputs.insert(names.outputs.begin(), "y");
  }
}

void suggest_expr_type(const Problem& problem, Tensor& tensor) {
  const expr::Syntax syntax = expr::syntax_of(problem);
  const int place = syntax.last_assignment(tensor.name);
  const expr::Signature* last =
      place < 0 ? nullptr : syntax.terms()[syntax.assignments()[place].term].function;
  if (holds_positions(syntax, tensor.name) || (last != nullptr && last->name.starts_with("arg"))) {
    tensor.dtype = DType::i64;
  }
}

std::optional<Dims> infer_expr_shape(const Problem& problem, std::string_view output) {
  // A stated shape need only be one that the result broadcasts to.
  if (std::ranges::count(problem.outputs, output, &Tensor::name) > 0) return std::nullopt;
  const expr::Syntax syntax = expr::syntax_of(problem);
  return expr::type_text(problem, syntax).result(syntax, output).shape;
}

/// Whether `shape` has more than one element on an axis where `other` is broadcast.
bool is_wider(const Dims& shape, const Dims& other) {
  for (size_t back = 1; back <= shape.size(); ++back) {
    const int64_t extent = back <= other.size() ? other[other.size() - back] : 1;
    if (extent == 1 && shape[shape.size() - back] != 1) return true;
  }
  return false;
}

/// An element may be overwritten only if the one result that takes its place is all that needs it.
void check_overwriting(const Problem& problem, const Graph& graph, const Tensor& output) {
  const auto is_lost = [&](int input) {
    return input >= 0 && (problem.inputs[input].name == output.alias ||
                          problem.inputs[input].alias == output.alias);
  };
  const auto forbid_if = [&](bool forbidden, std::string_view reason) {
    if (!forbidden) return;
    refuse(output.name, output.name, " may not share memory with ", output.alias, ", which ",
           reason);
  };
  forbid_if(is_lost(graph.seed_input), "is the seed");
  forbid_if(std::ranges::count(problem.outputs, output.alias, &Tensor::alias) > 1,
            "another output overwrites");
  std::vector<bool> depends;
  for (const expr::Node& node : graph.nodes) {
    forbid_if(node.kind != Kind::input && (is_lost(node.input) || is_lost(node.index)),
              "is read through take or onehot");
    depends.push_back(is_lost(node.input) ||
                      std::ranges::any_of(node.operands, [&](int at) { return depends[at]; }));
    forbid_if(depends.back() && is_wider(node.shape, output.shape), "is broadcast");
  }
  for (size_t other = 0; other < graph.outputs.size(); ++other) {
    forbid_if(
        depends[graph.outputs[other].node] && is_wider(problem.outputs[other].shape, output.shape),
        "is broadcast");
  }
}

void check_expr(Problem& problem) {
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    if (!is_packed(tensor.dtype)) continue;
    refuse(tensor.name, tensor.name, " is ", tensor.dtype,
           ", which expr does not take; use cast to convert");
  }
  const Graph graph = expr::graph_of(problem);
  for (const Tensor& output : problem.outputs) {
    if (!output.alias.empty()) check_overwriting(problem, graph, output);
  }
}

double count_expr_flops(const Problem& problem) {
  const Graph graph = expr::graph_of(problem);
  double flops = 0;
  for (const expr::Node& node : graph.nodes) {
    if (node.kind != Kind::map && node.kind != Kind::reduce) continue;
    const expr::Node& visited = node.kind == Kind::map ? node : graph.nodes[node.operands[0]];
    flops += static_cast<double>(product(visited.shape));
  }
  return flops;
}

}  // namespace

void define_expr(OpRegistry& registry) {
  registry["expr"] = {
      .name = "expr",
      .summary = "Elementwise ops, reductions, take, onehot and rand, fused into one kernel",
      .inputs = {{"(any)", "What the text names; they broadcast", true},
                 {"seed", "A rank-0 i64, in place of the attribute", true}},
      .outputs = {{"y", "The last expression, or what is assigned to y; may alias an input"},
                  {"(any)", "Any other name that the text assigns", true}},
      .attributes = {{"formula", AttributeType::text, std::string(), "As in \"a * b + 1\""},
                     {"postfix", AttributeType::text, std::string(), "Or as in \"a b mul 1 add\""},
                     {"round_bits", AttributeType::integer, int64_t{-1},
                      "Rounds stochastically to so many fraction bits; -1 for none"},
                     {"seed", AttributeType::integer, int64_t{0}, "Keys the random numbers"}},
      .suggest_type = suggest_expr_type,
      .infer_shape = infer_expr_shape,
      .check = check_expr,
      .flops = count_expr_flops,
      .name_operands = name_expr_operands,
      .takes_narrow_types = true};
}

}  // namespace assay
