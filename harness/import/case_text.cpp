#include "harness/import/case_text.hpp"

#include <set>

#include "harness/cases/writer.hpp"
#include "harness/import/spec_values.hpp"

namespace assay::importer {
namespace {

std::string tensor_line(const std::string& name, const host::View& view,
                        const std::string& data = "") {
  std::vector<std::string> keys = harness::tensor_description(view.tensor, view.offset);
  const bool is_row_major = has_layout(view.tensor, Layout::nchw);
  if (is_row_major || has_layout(view.tensor, Layout::nhwc)) {
    std::erase_if(keys, [](const std::string& key) { return key.starts_with("strides"); });
    if (!is_row_major) keys.emplace_back("layout: nhwc");
  }
  if (!data.empty()) keys.push_back(data);
  return concat("      ", name, ": {", join(keys), "}\n");
}

std::string operation_text(const std::string& op, const Attributes& attributes,
                           const std::string& inputs, const std::string& outputs) {
  return concat("    op: ", op, "\n",
                attributes.empty() ? "" : "    attrs: " + attributes_text(attributes) + "\n",
                inputs.empty() ? "" : "    inputs:\n", inputs, "    outputs:\n", outputs);
}

std::string operands_text(const Operands& operands) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : operands) entries.push_back(concat(name, ": ", value.text));
  return concat("{", join(entries), "}");
}

struct DraftText {
  const Draft& draft;
  const DataKey& data_key;

  std::string input_line(const std::string& name, const Value& value) const {
    std::string data;
    if (draft.is_stated(value)) data = data_key(value.view.tensor, draft.values_of(value));
    const std::vector<double> range = draft.range_of(value);
    if (data.empty() && !range.empty()) data = concat("range: [", join(range), "]");
    return tensor_line(name, value.view, data);
  }

  std::string output_line(const std::string& name, const Value& value) const {
    const Array* expected = draft.expected(value);
    return tensor_line(name, value.view, expected ? data_key(value.view.tensor, *expected) : "");
  }

  std::string of_operation(const Step& step) const {
    std::string inputs;
    std::string outputs;
    for (const auto& [name, value] : step.inputs) inputs += input_line(name, value);
    for (const auto& [name, value] : step.outputs) outputs += output_line(name, value);
    return operation_text(step.op, step.attributes, inputs, outputs);
  }

  std::string of_program(const std::vector<const Step*>& steps) const {
    std::string inputs;
    std::string calls;
    std::string outputs;
    std::set<std::string> described;
    for (const Step* step : steps) {
      for (const auto& [operand, value] : step->inputs) {
        if (!draft.is_input(value) || !described.insert(value.name()).second) continue;
        inputs += input_line(value.name(), {draft.whole(value)});
      }
      calls += concat("      - {op: ", step->op, ", inputs: ", operands_text(step->inputs),
                      ", outputs: ", operands_text(step->outputs));
      if (!step->attributes.empty()) calls += ", attrs: " + attributes_text(step->attributes);
      calls += "}\n";
      for (const auto& [operand, value] : step->outputs)
        outputs += output_line(value.name(), value);
    }
    return concat("    inputs:\n", inputs, "    steps:\n", calls, "    outputs:\n", outputs);
  }
};

}  // namespace

std::string case_text(const Draft& draft, const DataKey& data_key) {
  const std::vector<const Step*> steps = draft.needed_steps();
  const DraftText text{draft, data_key};
  return steps.size() == 1 ? text.of_operation(*steps[0]) : text.of_program(steps);
}

std::string case_text(const Problem& problem) {
  std::string inputs;
  std::string outputs;
  for (const Tensor& tensor : problem.inputs) inputs += tensor_line(tensor.name, {tensor});
  for (const Tensor& tensor : problem.outputs) outputs += tensor_line(tensor.name, {tensor});
  return concat(problem.math == Math::strict ? "" : concat("    math: ", problem.math, "\n"),
                operation_text(problem.op, problem.attributes, inputs, outputs));
}

}  // namespace assay::importer
