#include "harness/import/onnx/graph.hpp"

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

const Value& value_named(const NamedValues& values, const std::string& name) {
  if (!values.contains(name)) leave_out("ONNX does not allow the node", "nothing writes " + name);
  return values.at(name);
}

}  // namespace

void translate_node(const OnnxNode& node, NamedValues& values, Draft& draft) {
  std::vector<std::optional<Value>> inputs;
  for (const std::string& name : node.inputs) {
    inputs.push_back(name.empty() ? std::optional<Value>() : value_named(values, name));
  }
  const BoundNode bound(node, std::move(inputs), draft);
  const Values results = translation_for(node)(bound);
  bound.require_all_read();
  for (size_t index = 0; index < node.outputs.size(); ++index) {
    if (!bound.has_output(index)) continue;
    if (index >= results.size()) bound.lacks(concat("with output ", index));
    values[node.outputs[index]] = results[index];
  }
}

Draft translate_graph(const OnnxModel& model, const std::vector<OnnxTensor>& inputs,
                      const std::vector<OnnxTensor>& outputs) {
  // A missing op says more than a missing type, so it is looked for first.
  for (const OnnxNode& node : model.nodes) translation_for(node);
  // A copy of what the importer has worked out would test nothing.
  if (model.nodes.size() == 1 &&
      (is_constant_op(model.nodes[0].op) || model.nodes[0].op == "Range")) {
    leave_out("it is a constant, and needs no kernel", model.nodes[0].op);
  }

  Draft draft;
  NamedValues values;
  const auto state = [&](const std::string& name, const OnnxTensor& tensor) {
    values[name] = draft.input({name, tensor.dtype, tensor.shape}, array_of(tensor));
  };
  for (const auto& [name, tensor] : model.initializers) state(name, tensor);
  for (size_t index = 0; index < inputs.size(); ++index) {
    state(model.inputs[index].name, inputs[index]);
  }
  std::vector<Array> expected;
  for (const OnnxTensor& output : outputs) expected.push_back(array_of(output));

  for (const OnnxNode& node : model.nodes) translate_node(node, values, draft);

  for (size_t index = 0; index < outputs.size(); ++index) {
    const Value& value = value_named(values, model.outputs[index].name);
    const OnnxTensor& stated = outputs[index];
    if (value.dtype() != stated.dtype || value.shape() != stated.shape) {
      leave_out("the expected output has another type or shape",
                concat(stated.dtype, stated.shape, " for ", value.dtype(), value.shape()));
    }
    draft.expect(value, std::move(expected[index]));
  }
  return draft;
}

}  // namespace assay::importer
