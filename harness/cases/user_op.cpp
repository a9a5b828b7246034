#include "harness/cases/user_op.hpp"

#include <cctype>

#include "assay/ops/expr.hpp"
#include "harness/cases/program.hpp"
#include "harness/cases/tensor_keys.hpp"
#include "harness/cases/writer.hpp"
#include "reference/defined/defined_op.hpp"

namespace assay::harness {
namespace {

const std::vector<Entry>& entries_under(const Node& keys, const char* key) {
  static const std::vector<Entry> none;
  const Node* map = keys.find(key);
  return map == nullptr ? none : read_map(*map, key);
}

/// Runs `work`, and points what it refuses in the definition at `definition`.
template <class Work>
auto blaming(const Node& definition, std::string_view subject, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (!subject.empty() && error.subject() != subject) throw;
    reject(definition.position, error.what());
  }
}

double operations_in(const expr::Graph& graph) {
  int64_t count = 0;
  for (const expr::Node& node : graph.nodes) {
    if (node.kind == expr::Kind::map) count += product(node.shape);
    if (node.kind == expr::Kind::reduce) count += product(graph.nodes[node.operands[0]].shape);
  }
  return static_cast<double>(count);
}

/// `formula` with each use of `name` replaced.
std::string with_name_replaced(std::string formula, const std::string& name,
                               const std::string& replacement) {
  const auto is_in_name = [&](size_t at) {
    return at < formula.size() &&
           (std::isalnum(static_cast<unsigned char>(formula[at])) != 0 || formula[at] == '_');
  };
  for (size_t at = 0; (at = formula.find(name, at)) != std::string::npos; ++at) {
    if (is_in_name(at - 1) || is_in_name(at + name.size())) continue;
    formula.replace(at, name.size(), replacement);
    at += replacement.size();
  }
  return formula;
}

/// A step's attribute may name one of the case's, and its formula may use those that are numbers,
/// bools or lists.
NodePtr with_case_attributes(const Entry& attribute, const std::vector<Entry>& named) {
  Node value = *attribute.value;
  for (const Entry& given : named) {
    if (attribute.key != "formula") {
      if (!value.quoted && value.text == given.key) return given.value;
    } else if (given.value->is_list()) {
      std::vector<std::string> items;
      for (const NodePtr& item : given.value->items) items.push_back(item->text);
      value.text = with_name_replaced(value.text, given.key, concat("[", join(items), "]"));
    } else if (with_name_replaced(value.text, given.key, "") != value.text) {
      const std::optional<bool> flag = as_bool(*given.value);
      if (!flag && !as_real(*given.value)) continue;
      value.text =
          concat(given.key, " = ", flag ? concat(int{*flag}) : given.value->text, "; ", value.text);
    }
  }
  return finish(std::move(value));
}

/// The case with `expr` for its op.
Case as_expr_case(const std::string& id, const Node& keys) {
  const Node& reference = *keys.find("reference");
  const Position& position = reference.position;
  std::vector<Entry> entries =
      pick_keys(keys, {"dtype", "layout", "math", "inputs", "outputs"})->entries;
  const NodePtr formula =
      with_case_attributes(*reference.entry("formula"), entries_under(keys, "attrs"));
  entries.push_back({"op", position, finish({Node::Kind::scalar, position, "expr"})});
  entries.push_back({"attrs", position, make_map(position, {{"formula", position, formula}})});
  return read_case(id, *make_map(position, std::move(entries)));
}

/// `expr` knows which operands of a formula are indices, and which are outputs.
UserOp formula_op(const Node& formula, reference::Intermediates intermediates) {
  const std::string& text = read_text(formula, "formula");
  const OpDefinition& fused = *find_op("expr");
  Problem as_expr{.op = fused.name, .attributes = {{"formula", text}}};
  resolve_attributes(fused, as_expr);

  UserOp user;
  user.op.name_operands = [&, as_expr](const Problem&, OperandNames& names) {
    blaming(formula, "formula", [&] { fused.name_operands(as_expr, names); });
  };
  user.op.suggest_type = [&, as_expr](const Problem&, Tensor& tensor) {
    fused.suggest_type(as_expr, tensor);
  };
  user.op.infer_shape = [&](const Problem& problem, std::string_view output) {
    return blaming(formula, "formula", [&] { return expr::shape_of(problem, text, output); });
  };
  user.meaning = [&, intermediates](const Problem& problem) {
    return blaming(formula, "formula", [&] {
      return OpMeaning{reference::formula_oracle(problem, text, intermediates),
                       operations_in(expr::graph_of(problem, text))};
    });
  };
  return user;
}

NodePtr steps_with_case_attributes(Node steps, const std::vector<Entry>& named) {
  for (NodePtr& step : steps.items) {
    Node copy = *step;
    for (Entry& key : copy.entries) {
      if (key.key != "attrs") continue;
      std::vector<Entry> attributes = read_map(*key.value, "attrs");
      for (Entry& attribute : attributes) attribute.value = with_case_attributes(attribute, named);
      key.value = make_map(key.value->position, std::move(attributes));
    }
    step = finish(std::move(copy));
  }
  return finish(std::move(steps));
}

/// A definition speaks of values, so its tensors are row-major wherever the operands lie.
std::vector<Entry> logical_tensors(const Node& keys, const char* section,
                                   const BoundOperands& bound) {
  std::vector<Entry> tensors = entries_under(keys, section);
  for (Entry& tensor : tensors) {
    if (const auto known = bound.find(tensor.key); known != bound.end()) {
      tensor.value = node_of(tensor_keys(known->second));
    }
    check_tensor_keys(*tensor.value, tensor.key);
    const Node* alias = tensor.value->find("alias");
    const Node* inputs = keys.find("inputs");
    const Node* target =
        alias == nullptr || inputs == nullptr ? nullptr : inputs->find(alias->text);
    const bool follows = target != nullptr && tensor.value->find("shape") == nullptr;
    tensor.value = pick_keys(
        follows ? *target : *tensor.value,
        {"shape", "dtype", "scale", "zero_point", "quant_axis", "values", "file", "range"});
  }
  return tensors;
}

Case read_definition_steps(const std::string& id, const Node& keys, const Node& reference,
                           const BoundOperands& bound) {
  const Position& position = reference.position;
  std::vector<Entry> entries = pick_keys(keys, {"dtype", "math"})->entries;
  entries.push_back(
      {"inputs", position, make_map(position, logical_tensors(keys, "inputs", bound))});
  std::vector<Entry> outputs = logical_tensors(keys, "outputs", bound);
  std::ranges::copy(entries_under(reference, "outputs"), std::back_inserter(outputs));
  entries.push_back({"outputs", position, make_map(position, std::move(outputs))});
  entries.push_back(
      {"steps", position,
       steps_with_case_attributes(*reference.find("steps"), entries_under(keys, "attrs"))});
  Case definition{.id = id, .position = keys.position};
  read_program(*make_map(position, std::move(entries)), definition,
               reference::definition_only_ops());
  return definition;
}

Case as_program_case(const std::string& id, const Node& keys) {
  Case program = read_definition_steps(id, keys, *keys.find("reference"), {});
  for (const Case& step : program.operations()) {
    if (find_op(step.problem) == nullptr)
      fail(Status::unsupported, "no backend has ", step.problem.op);
  }
  return program;
}

UserOp steps_op(const Node& keys, const Node& reference, const BoundOperands& bound,
                reference::Intermediates intermediates) {
  const auto definition =
      std::make_shared<const Case>(read_definition_steps("", keys, reference, bound));
  UserOp user;
  user.op.name_operands = [&, definition](const Problem&, OperandNames& names) {
    const bool writes_y = std::ranges::count(definition->problem.outputs, "y", &Tensor::name) > 0;
    if (writes_y && std::ranges::count(names.outputs, "y") == 0) {
      names.outputs.insert(names.outputs.begin(), "y");
    }
    if (!names.outputs.empty()) return;
    reject(reference.position, "no step writes y; expected that, or the op's outputs in 'outputs'");
  };
  user.op.suggest_type = [definition](const Problem&, Tensor& tensor) {
    tensor.dtype = definition->problem[tensor.name].dtype;
    tensor.quantization = definition->problem[tensor.name].quantization;
  };
  user.op.infer_shape = [definition](const Problem&, std::string_view output) {
    return definition->problem[output].shape;
  };
  user.meaning = [&, definition, intermediates](const Problem& problem) {
    return blaming(*reference.find("steps"), "", [&] {
      return OpMeaning{reference::steps_oracle(problem, definition->program(), intermediates),
                       definition->cost().flops};
    });
  };
  return user;
}

}  // namespace

UserOp read_user_op(const Node& keys, const BoundOperands& bound) {
  const std::string& name = read_text(*keys.find("op"), "op");
  const Node& reference = *keys.find("reference");
  read_map(reference, "reference");
  const Node* formula = reference.find("formula");
  if (formula == nullptr && reference.find("steps") == nullptr) {
    reject_value(reference, "reference", "a map with 'formula' or 'steps'");
  }
  check_keys(reference, "reference key",
             formula != nullptr ? std::vector<std::string>{"formula", "intermediates"}
                                : std::vector<std::string>{"steps", "outputs", "intermediates"});
  auto intermediates = reference::Intermediates::case_type;
  if (const Node* stated = reference.find("intermediates")) {
    read_choice(*stated, "intermediates", {"f32"});
    intermediates = reference::Intermediates::f32;
  }
  UserOp user = formula != nullptr ? formula_op(*formula, intermediates)
                                   : steps_op(keys, reference, bound, intermediates);
  user.op.name = name;
  user.as_case = [kept = finish(keys), read = formula != nullptr ? as_expr_case : as_program_case](
                     const std::string& id) { return read(id, *kept); };
  return user;
}

}  // namespace assay::harness
