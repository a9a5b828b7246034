#include "harness/cases/writer.hpp"

#include <yaml-cpp/emitter.h>

#include <charconv>
#include <cmath>

namespace assay::harness {
namespace {

NodePtr written_node(Node node) {
  static const auto no_file = std::make_shared<const std::string>();
  node.position.file = no_file;
  return finish(std::move(node));
}

NodePtr written(const std::string& text) {
  Node node{.kind = Node::Kind::scalar, .text = text};
  const auto is_in_word = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '/';
  };
  node.quoted = as_bool(node) || as_real(node) || !std::ranges::all_of(text, is_in_word);
  return written_node(std::move(node));
}

NodePtr unquoted(std::string text) {
  return written_node({.kind = Node::Kind::scalar, .text = std::move(text)});
}
NodePtr written(bool flag) { return unquoted(flag ? "true" : "false"); }
NodePtr written(int64_t whole) { return unquoted(concat(whole)); }
NodePtr written(const IntPair& pair) { return node_of(Dims{pair.before, pair.after}); }

NodePtr written(double real) {
  if (!std::isfinite(real))
    return unquoted(std::isnan(real) ? ".nan" : real < 0 ? "-.inf" : ".inf");
  // Without a point it would be read as an integer, which has no -0.
  const std::string text = concat(real);
  return unquoted(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
}

/// A spec is read through double, which changes a few floats' shortest digits.
NodePtr written(float value) {
  std::array<char, 32> digits{};
  double read = 0;
  std::from_chars(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr, read);
  return written(static_cast<float>(read) == value ? read : double{value});
}

template <class Item>
NodePtr written(const std::vector<Item>& list) {
  std::vector<NodePtr> items;
  for (const Item& item : list) items.push_back(written(item));
  return node_of(std::move(items));
}

/// Each tensor and each step gets a line.
YAML::EMITTER_MANIP style_of(const Entry& entry) {
  const bool has_lines = entry.key == "inputs" || entry.key == "outputs" || entry.key == "steps" ||
                         entry.key == "reference";
  return has_lines && entry.value->depth > 1 ? YAML::Block : YAML::Flow;
}

void emit(YAML::Emitter& out, const Node& node, YAML::EMITTER_MANIP style) {
  if (node.is_null()) {
    out << YAML::Null;
  } else if (node.is_scalar()) {
    out << (node.quoted ? YAML::DoubleQuoted : YAML::Auto) << node.text;
  } else {
    out << style << (node.is_list() ? YAML::BeginSeq : YAML::BeginMap);
    for (const NodePtr& item : node.items) emit(out, *item, YAML::Flow);
    for (const Entry& entry : node.entries) {
      emit(out << entry.key, *entry.value, style == YAML::Block ? style_of(entry) : YAML::Flow);
    }
    out << (node.is_list() ? YAML::EndSeq : YAML::EndMap);
  }
}

}  // namespace

NodePtr node_of(const Attribute& value) {
  return std::visit([](const auto& held) { return written(held); }, value);
}

NodePtr node_of(const host::Attributes& attributes) {
  Keys keys;
  for (const auto& [name, value] : attributes) keys.add(name, value);
  return node_of(keys);
}

NodePtr node_of(const reference::Array& values) {
  std::vector<NodePtr> items;
  for (int64_t index = 0; index < values.size(); ++index) {
    items.push_back(!is_float(values.dtype()) ? written(values.integer(index))
                    : values.dtype() == DType::f64
                        ? written(values.real(index))
                        : written(static_cast<float>(values.real(index))));
  }
  return node_of(std::move(items));
}

NodePtr node_of(const Keys& keys) {
  return written_node({.kind = Node::Kind::map, .entries = keys.entries});
}
NodePtr node_of(std::vector<NodePtr> items) {
  return written_node({.kind = Node::Kind::list, .items = std::move(items)});
}

Keys tensor_keys(const Tensor& tensor, int64_t offset) {
  const auto lies_as = [&](Layout layout) {
    Tensor dense = tensor;
    lay_out(dense, layout);
    return dense.strides == tensor.strides;
  };
  // An alias takes from its target what it does not state.
  const bool is_alias = !tensor.alias.empty();
  Keys keys;
  keys.add("shape", tensor.shape).add("dtype", to_string(tensor.dtype));
  if (tensor.channel_block > 1) {
    keys.add("layout", concat("nchw", tensor.channel_block));
  } else if (is_alias || !(lies_as(Layout::nchw) || lies_as(Layout::nhwc))) {
    keys.add("strides", tensor.strides);
  } else if (!lies_as(Layout::nchw)) {
    keys.add("layout", "nhwc");
  }
  if (is_alias || offset != 0) keys.add("offset", offset);
  if (is_alias) keys.add("alias", tensor.alias);
  if (const auto& scaled = tensor.quantization; scaled && scaled->per_axis()) {
    keys.add("scale", scaled->scales)
        .add("zero_point", scaled->zero_points)
        .add("quant_axis", scaled->axis);
  } else if (scaled) {
    keys.add("scale", tensor.scale()).add("zero_point", tensor.zero_point());
  }
  return keys;
}

Keys operation_keys(const std::string& op, const host::Attributes& attributes, const Keys& inputs,
                    const Keys& outputs, Math math) {
  Keys keys;
  keys.add("op", op);
  if (math != Math::strict) keys.add("math", to_string(math));
  if (!attributes.empty()) keys.add("attrs", attributes);
  if (!inputs.entries.empty()) keys.add("inputs", inputs);
  return keys.add("outputs", outputs);
}

Keys keys_of(const Case& spec_case, const std::vector<std::string>& files) {
  const Problem& problem = spec_case.problem;
  Keys inputs;
  Keys outputs;
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    const Tensor& tensor = problem.operand(operand);
    Keys keys;
    // An input that a program updates is described once.
    if (problem.index_of(tensor.name) == operand) {
      keys = tensor_keys(tensor, spec_case.data[operand].offset);
      // A step may have a layout of its own.
      const auto is_placing = [](const Entry& entry) {
        return entry.key == "layout" || entry.key == "strides";
      };
      if (problem.is(program_op) && std::ranges::none_of(keys.entries, is_placing))
        keys.add("layout", "nchw");
    }
    if (!files.empty() && !files[operand].empty()) {
      keys.add("file", files[operand]);
      // A file cannot have a range, so it is fixed instead: no trial may leave the range.
      const OperandData& data = spec_case.data[operand];
      if (data.range || data.fixed == true) keys.add("fixed", true);
    }
    (operand < problem.inputs.size() ? inputs : outputs).add(tensor.name, keys);
  }
  Keys keys;
  keys.add("name", spec_case.id);
  if (spec_case.expected_fault != Status::ok)
    keys.add("expect_error", to_string(spec_case.expected_fault));
  return keys.add_all(spec_case.settings->entries).add("inputs", inputs).add("outputs", outputs);
}

std::string spec_text(const std::vector<WrittenCase>& cases, const std::string& heading,
                      const std::string& ending) {
  YAML::Emitter out;
  if (!heading.empty()) out << YAML::Comment(heading);
  out << YAML::BeginMap << "version" << 1 << "cases" << YAML::BeginSeq;
  for (const auto& [keys, comment] : cases) {
    out << YAML::BeginMap;
    for (const Entry& entry : keys.entries) {
      emit(out << entry.key, *entry.value, style_of(entry));
      if (entry.key == "name" && !comment.empty()) out << YAML::Comment(comment);
    }
    out << YAML::EndMap;
  }
  out << YAML::EndSeq << YAML::EndMap << YAML::Newline;
  if (!ending.empty()) out << YAML::Comment(ending) << YAML::Newline;
  return out.c_str();
}

}  // namespace assay::harness
