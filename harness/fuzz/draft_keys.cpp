#include "harness/fuzz/draft_keys.hpp"

#include <cmath>

namespace assay::harness {
namespace {

const Position& in_no_file() {
  static const Position position{std::make_shared<std::string>()};
  return position;
}

NodePtr plain_node(std::string text) {
  return finish({.kind = Node::Kind::scalar, .position = in_no_file(), .text = std::move(text)});
}

NodePtr node_of(const NodePtr& node) { return node; }
NodePtr node_of(const std::vector<Entry>& entries) { return make_map(in_no_file(), entries); }
NodePtr node_of(bool flag) { return plain_node(flag ? "true" : "false"); }
NodePtr node_of(int64_t whole) { return plain_node(concat(whole)); }
NodePtr node_of(const IntPair& pair);

NodePtr node_of(double real) {
  if (std::isnan(real)) return plain_node(".nan");
  if (std::isinf(real)) return plain_node(real < 0 ? "-.inf" : ".inf");
  // Without a point it would be read as an integer, which has no -0.
  const std::string text = concat(real);
  return plain_node(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
}

NodePtr node_of(const std::string& text) {
  const NodePtr plain = plain_node(text);
  Node node = *plain;
  node.quoted = as_bool(node) || as_real(node);
  return finish(std::move(node));
}

template <class Item>
NodePtr node_of(const std::vector<Item>& items) {
  Node list{.kind = Node::Kind::list, .position = in_no_file()};
  for (const Item& item : items) list.items.push_back(node_of(item));
  return finish(std::move(list));
}

NodePtr node_of(const IntPair& pair) { return node_of(Dims{pair.before, pair.after}); }

template <class Value>
Entry key_with(const std::string& key, const Value& value) {
  return {key, in_no_file(), node_of(value)};
}

std::vector<Entry> operand_keys(const DraftOperand& operand) {
  const Tensor& tensor = operand.tensor;
  std::vector keys{key_with("shape", tensor.shape), key_with("dtype", to_string(tensor.dtype)),
                   key_with("offset", operand.offset),
                   tensor.channel_block > 1
                       ? key_with("layout", concat("nchw", tensor.channel_block))
                       : key_with("strides", tensor.strides)};
  if (!tensor.alias.empty()) keys.push_back(key_with("alias", tensor.alias));
  if (tensor.quantization && tensor.quantization->per_axis()) {
    keys.push_back(key_with("scale", tensor.quantization->scales));
    keys.push_back(key_with("zero_point", tensor.quantization->zero_points));
    keys.push_back(key_with("quant_axis", int64_t{tensor.quantization->axis}));
  } else if (tensor.quantization) {
    keys.push_back(key_with("scale", tensor.scale()));
    keys.push_back(key_with("zero_point", tensor.zero_point()));
  }
  return keys;
}

}  // namespace

NodePtr draft_keys(const Draft& draft) {
  std::vector<Entry> attributes;
  for (const auto& attribute : draft.attributes) {
    std::visit([&](const auto& value) { attributes.push_back(key_with(attribute.first, value)); },
               attribute.second);
  }
  std::vector<Entry> inputs;
  std::vector<Entry> outputs;
  for (const DraftOperand& operand : draft.operands) {
    (operand.is_output ? outputs : inputs)
        .push_back(key_with(operand.tensor.name, operand_keys(operand)));
  }
  std::vector keys{key_with("op", draft.op), key_with("inputs", inputs),
                   key_with("outputs", outputs)};
  if (!attributes.empty()) keys.push_back(key_with("attrs", attributes));
  if (draft.math != Math::strict) keys.push_back(key_with("math", to_string(draft.math)));
  if (draft.reference) keys.push_back(key_with("reference", draft.reference));
  return node_of(keys);
}

}  // namespace assay::harness
