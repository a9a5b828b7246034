#include "harness/cases/writer.hpp"

#include <nlohmann/json.hpp>

namespace assay::harness {
namespace {

/// A JSON string is a YAML string too.
std::string yaml_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string yaml_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_.+-").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  const bool is_word = !text.empty() && text != "-" && lowercase(text) != "null";
  return is_word && std::ranges::all_of(text, is_plain) ? text : yaml_string(text);
}

std::string yaml_flow(const Node& node) {
  if (node.is_null()) return "null";
  if (node.is_scalar()) return node.quoted ? yaml_string(node.text) : yaml_word(node.text);
  std::vector<std::string> parts;
  for (const NodePtr& item : node.items) parts.push_back(yaml_flow(*item));
  for (const Entry& entry : node.entries) {
    parts.push_back(concat(yaml_word(entry.key), ": ", yaml_flow(*entry.value)));
  }
  return node.is_list() ? concat("[", join(parts), "]") : concat("{", join(parts), "}");
}

}  // namespace

std::vector<std::string> tensor_description(const Tensor& tensor, int64_t offset) {
  std::vector keys{concat("shape: ", tensor.shape), concat("dtype: ", tensor.dtype),
                   tensor.channel_block > 1 ? concat("layout: nchw", tensor.channel_block)
                                            : concat("strides: ", tensor.strides)};
  if (offset != 0 || !tensor.alias.empty()) keys.push_back(concat("offset: ", offset));
  if (!tensor.alias.empty()) keys.push_back("alias: " + yaml_word(tensor.alias));
  if (const auto& quantization = tensor.quantization) {
    keys.push_back(quantization->per_axis()
                       ? concat("scale: [", join(quantization->scales), "], zero_point: ",
                                quantization->zero_points, ", quant_axis: ", quantization->axis)
                       : concat("scale: ", tensor.scale(), ", zero_point: ", tensor.zero_point()));
  }
  return keys;
}

std::string spec_text(const Case& spec_case, const std::vector<std::string>& files) {
  std::string text = concat("cases:\n  - name: ", yaml_string(spec_case.id), "\n");
  if (spec_case.expected_fault != Status::ok) {
    text += concat("    expect_error: ", spec_case.expected_fault, "\n");
  }
  for (const Entry& setting : spec_case.settings->entries) {
    text += concat("    ", setting.key, ":");
    if (!setting.value->is_list()) text += " " + yaml_flow(*setting.value);
    for (const NodePtr& item : setting.value->items) text += "\n      - " + yaml_flow(*item);
    text += "\n";
  }
  const Problem& problem = spec_case.problem;
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    if (operand == problem.inputs.size()) {
      text += "    outputs:\n";
    } else if (operand == 0) {
      text += "    inputs:\n";
    }
    const Tensor& tensor = problem.operand(operand);
    // An input that a program updates is described once.
    std::vector<std::string> keys;
    if (problem.index_of(tensor.name) == operand) {
      keys = tensor_description(tensor, spec_case.data[operand].offset);
    }
    if (!files[operand].empty()) keys.push_back("file: " + yaml_word(files[operand]));
    text += concat("      ", yaml_word(tensor.name), ": {", join(keys), "}\n");
  }
  return text;
}

}  // namespace assay::harness
