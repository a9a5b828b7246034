#include "harness/cases/operation.hpp"

#include "harness/cases/user_op.hpp"

namespace assay::harness {
namespace {

const OpDefinition& read_known_op(const Node& name, const OpRegistry& more_ops) {
  if (const OpDefinition* op = find_op(read_text(name, "op"))) return *op;
  if (const auto more = more_ops.find(name.text); more != more_ops.end()) return more->second;
  std::vector<std::string> known;
  for (const OpRegistry* ops : {&all_ops(), &more_ops}) {
    for (const auto& [op, definition] : *ops) known.push_back(op);
  }
  reject(name.position, unknown_name("op", name.text, known), ", or a 'reference' that defines it");
}

Attribute read_list_attribute(const Node& list, const std::string& name) {
  const std::string what = "an entry of " + name;
  if (!list.items.empty() && list.items.front()->is_list()) {
    IntPairs pairs;
    for (const NodePtr& item : list.items) {
      if (item->items.size() != 2) reject_value(*item, what, "a pair [before, after]");
      const Dims pair = read_integers(*item, name);
      pairs.push_back({pair[0], pair[1]});
    }
    return pairs;
  }
  const auto is_fraction = [](const NodePtr& item) { return as_real(*item) && !as_integer(*item); };
  if (std::ranges::any_of(list.items, is_fraction)) {
    std::vector<double> reals;
    for (const NodePtr& item : list.items) reals.push_back(read_real(*item, what));
    return reals;
  }
  Dims integers;
  for (const NodePtr& item : list.items) {
    const std::optional<bool> flag = as_bool(*item);
    integers.push_back(flag ? int64_t{*flag} : read_integer(*item, what));
  }
  return integers;
}

/// Whether the type suits the attribute is for resolve_attributes to say.
Attribute read_attribute(const Node& value, const std::string& name) {
  if (value.is_list()) return read_list_attribute(value, name);
  if (!value.is_scalar()) reject_value(value, name, "a number, a string, true, false or a list");
  if (const auto flag = as_bool(value)) return *flag;
  if (const auto whole = as_integer(value)) return *whole;
  if (const auto real = as_real(value)) return *real;
  return value.text;
}

void check_attribute_names(const Node& attributes, const OpDefinition& op) {
  std::vector<std::string> known;
  for (const AttributeDefinition& definition : op.attributes) known.push_back(definition.name);
  check_keys(attributes, op.name + " attribute", known);
}

/// Other tools permute the shape of a channels-last tensor, and their users do so here.
std::string with_layout_hint(const Node& keys, const std::string& message) {
  const Node* layout = keys.find("layout");
  const bool may_be_permuted = layout != nullptr && lowercase(layout->text) == "nhwc" &&
                               message.find("channels") != std::string::npos;
  return may_be_permuted ? message + "; a shape is N, C, then spatial axes, also in nhwc" : message;
}

}  // namespace

void reject_subject(const Node& keys, const Error& error) {
  for (const char* section : {"attrs", "inputs", "outputs"}) {
    const Node* map = keys.find(section);
    const Node* value = map == nullptr ? nullptr : map->find(error.subject());
    if (value != nullptr) reject(value->position, with_layout_hint(keys, error.what()));
  }
  reject(keys.position, error.what());
}

void read_operation(const Node& keys, const BoundOperands& bound, Case& spec_case,
                    const OpRegistry& more_ops) {
  spec_case.settings = pick_keys(keys, {"op", "math", "attrs", "reference"});
  const Node* name = keys.find("op");
  if (name == nullptr) reject(keys.position, "this case has no 'op'");
  std::optional<UserOp> user;
  if (keys.find("reference") != nullptr) user = read_user_op(keys, bound);
  const OpDefinition& op = user ? user->op : read_known_op(*name, more_ops);
  Problem& problem = spec_case.problem;
  problem.op = op.name;
  problem.version = op.version;
  problem.definer = user ? Definer::user : Definer::assay;
  if (const Node* math = keys.find("math")) {
    problem.math = static_cast<Math>(read_choice(*math, "math", math_names));
  }
  try {
    if (const Node* attributes = keys.find("attrs")) {
      if (!user) check_attribute_names(*attributes, op);
      for (const Entry& entry : read_map(*attributes, "attrs")) {
        problem.attributes[entry.key] = read_attribute(*entry.value, entry.key);
      }
    }
    if (!user) resolve_attributes(op, problem);
    spec_case.data = read_operands(keys, op, bound, problem);
    if (!user && more_ops.contains(op.name)) op.check(problem);
    if (user) {
      OpMeaning meaning = user->meaning(problem);
      meaning.as_case = user->as_case;
      spec_case.kind = OpCase{std::make_shared<const OpMeaning>(std::move(meaning))};
    }
  } catch (const Error& error) {
    reject_subject(keys, error);
  }
}

}  // namespace assay::harness
