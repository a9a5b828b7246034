#include "assay/problem.hpp"

#include <algorithm>

namespace assay {
namespace {

struct AttributeText {
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(const std::vector<double>& values) const {
    return "[" + join(values) + "]";
  }
  std::string operator()(const IntPairs& pairs) const {
    std::vector<Dims> lists;
    for (const IntPair& pair : pairs) lists.push_back({pair.before, pair.after});
    return "[" + join(lists) + "]";
  }
  template <class Value>
  std::string operator()(const Value& value) const {
    return concat(value);
  }
};

std::string tensor_text(const Tensor& tensor) {
  // The stride of an axis of one element is never used, so it is no part of the problem.
  Dims strides = tensor.strides;
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    if (tensor.shape[axis] <= 1) strides[axis] = 0;
  }
  std::string text = concat(tensor.name, ": ", tensor.dtype, tensor.shape, " strides ", strides,
                            " align ", tensor.alignment);
  if (tensor.channel_block > 1) text += concat(" block ", tensor.channel_block);
  if (const auto& quantization = tensor.quantization) {
    const std::string values = concat(join(quantization->scales), " ", quantization->zero_points);
    text += quantization->per_axis()
                ? concat(" quantized along ", quantization->axis, " ", hex(stable_hash(values)))
                : concat(" quantized ", values);
  }
  if (!tensor.alias.empty()) text += " alias " + tensor.alias;
  return text;
}

}  // namespace

std::string to_string(Math math) { return math_names.at(static_cast<size_t>(math)); }

std::string describe(const Attribute& attribute) { return std::visit(AttributeText{}, attribute); }

const Tensor& Problem::operand(size_t index) const {
  return index < inputs.size() ? inputs[index] : outputs.at(index - inputs.size());
}

const Tensor* Problem::find(std::string_view name) const {
  for (size_t index = 0; index < operand_count(); ++index) {
    if (operand(index).name == name) return &operand(index);
  }
  return nullptr;
}

size_t Problem::index_of(std::string_view name) const {
  for (size_t index = 0; index < operand_count(); ++index) {
    if (operand(index).name == name) return index;
  }
  refuse(name, op, " needs the operand '", name, "'");
}

std::string canonical_text(const Problem& problem) {
  std::vector<std::string> parts;
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    parts.push_back(tensor_text(problem.operand(index)));
  }
  std::sort(parts.begin(), parts.end());
  for (const auto& [name, value] : problem.attributes) {
    parts.push_back(concat(name, " = ", describe(value)));
  }
  return concat(problem.op, " v", problem.version, " ", problem.math, "; ", join(parts, "; "));
}

std::string problem_hash(const Problem& problem) {
  return hex(stable_hash(canonical_text(problem)));
}

}  // namespace assay
