#include "harness/import/onnx/model_layers.hpp"

#include <algorithm>
#include <cmath>

#include "harness/import/onnx/graph.hpp"
#include "harness/import/onnx/left_out_ops.hpp"
#include "harness/import/onnx/node.hpp"
#include "harness/record/units.hpp"

namespace assay::importer {
namespace {

/// Rounded down, so that 100% means all.
std::string percentage(double part, double whole) {
  return concat(part >= whole ? 100 : std::floor(1000 * part / whole) / 10, "%");
}

/// How much of a model has become cases, or needs none.
struct Share {
  size_t nodes = 0;
  size_t left_out_nodes = 0;
  size_t uncounted_nodes = 0;  ///< Left out, with unknown FLOPs.
  double flops = 0;
  double left_out_flops = 0;

  std::string text() const {
    const size_t taken = nodes - left_out_nodes;
    std::string words = concat("took ", taken, " of ", harness::counted(nodes, "node"), " (",
                               percentage(taken, nodes), ")");
    if (flops + left_out_flops > 0) {
      words += concat(" and ", percentage(flops, flops + left_out_flops), " of the FLOPs");
    }
    if (uncounted_nodes == 0) return words;
    return concat(words, "; the FLOPs of ", harness::counted(uncounted_nodes, "node"),
                  " are unknown and not counted");
  }
};

/// Goes through the nodes in order, with the shape of each tensor and the values of small
/// constants.
class ModelWalk {
 public:
  ModelWalk(std::string name, ModelShapes& shapes, ImportedSpec& spec)
      : name_(std::move(name)), shapes_(shapes), spec_(spec) {}

  void note_uses(const OnnxModel& graph) {
    for (const auto& [name, tensor] : graph.initializers) constants_.insert(name);
    for (const OnnxPort& output : graph.outputs) read_.insert(output.name);
    for (const OnnxNode& node : graph.nodes) {
      read_.insert(node.inputs.begin(), node.inputs.end());
      for (const OnnxModel& branch : node.branches) note_uses(branch);
    }
  }

  void add_layers(const OnnxModel& graph) {
    for (const OnnxNode& node : graph.nodes) {
      ++share.nodes;
      if (take_branch(node)) continue;
      const std::string origin =
          node.name.empty() && !node.outputs.empty() ? node.outputs[0] : node.name;
      OnnxTensors outputs;
      try {
        outputs = add_layer(node, origin);
      } catch (const Error& error) {
        spec_.add(left_out_by(error, origin));
        pass_over(node);
      }
      for (auto& [name, tensor] : outputs) shapes_.learn(name, std::move(tensor));
      if (is_constant(node)) constants_.insert(node.outputs.begin(), node.outputs.end());
    }
  }

  Share share;

 private:
  const OnnxTensors& known() const { return shapes_.known(); }

  /// Whether a runtime would work it out once.
  bool is_constant(const OnnxNode& node) const {
    if (is_constant_op(node.op)) return true;
    // These may read more than their inputs: random numbers, or the tensors around a subgraph.
    for (const char* kind : {"Random", "Bernoulli", "Multinomial", "If", "Loop", "Scan"}) {
      if (node.op.starts_with(kind)) return false;
    }
    return node.fault.empty() && std::ranges::all_of(node.inputs, [&](const std::string& name) {
             return name.empty() || constants_.contains(name);
           });
  }

  /// Exporters write an If for what depends on a shape, and here shapes are known.
  bool take_branch(const OnnxNode& node) {
    const auto condition = known().find(node.inputs.empty() ? "" : node.inputs[0]);
    if (node.branches.empty() || condition == known().end()) return false;
    const std::string value = condition->second.bytes.value_or("");
    if (value.size() != 1) return false;
    const OnnxModel& branch = node.branches[value[0] != 0 ? 1 : 0];
    add_layers(branch);
    for (size_t index = 0; index < std::min(branch.outputs.size(), node.outputs.size()); ++index) {
      const std::string& result = branch.outputs[index].name;
      if (known().contains(result)) shapes_.learn(node.outputs[index], known().at(result));
      if (constants_.contains(result)) constants_.insert(node.outputs[index]);
    }
    return true;
  }

  void pass_over(const OnnxNode& node) {
    shapes_.learn_outputs(node);
    ++share.left_out_nodes;
    if (is_constant(node)) return;
    const std::optional<double> flops = estimated_flops(node, known());
    share.left_out_flops += flops.value_or(0);
    if (!flops) ++share.uncounted_nodes;
  }

  Value as_input(const std::string& name, size_t place, const OnnxNode& node, Draft& draft) const {
    if (!known().contains(name)) leave_out("the shape of an input is unknown", node.op);
    const OnnxTensor& tensor = known().at(name);
    // A shape is all that these read, even of a type that Assay lacks.
    const bool is_dataless =
        is_constant_op(node.op) || (!tensor.bytes && tensor.foreign_type.empty());
    // Named by its place, so that equal layers come out as equal text.
    return draft.input({concat("in", place), tensor.dtype, tensor.shape},
                       is_dataless ? std::nullopt : std::optional(array_of(tensor)));
  }

  /// Gives the node's outputs.
  OnnxTensors add_layer(const OnnxNode& node, const std::string& origin) {
    translation_for(node);  // A missing op says more than a missing shape.
    Draft draft;
    NamedValues values;
    bool has_values = true;
    for (const std::string& name : node.inputs) {
      if (name.empty() || values.contains(name)) continue;
      values.emplace(name, as_input(name, values.size(), node, draft));
      has_values = has_values && (is_constant_op(node.op) || known().at(name).bytes);
    }
    try {
      translate_node(node, values, draft);
    } catch (const Error& error) {
      // The name of the draft's input would mean nothing to the user.
      if (error.what() == unknown_parameter) leave_out(error.what(), node.op);
      throw;
    }

    OnnxTensors outputs;
    for (const std::string& name : node.outputs) {
      if (name.empty()) continue;
      const Value& value = values.at(name);
      OnnxTensor& tensor = outputs[name] = {.dtype = value.dtype(), .shape = value.shape()};
      if (has_values && value.size() <= max_parameter_elements) {
        const Array computed = draft.values_of(value);
        tensor.bytes.emplace(reinterpret_cast<const char*>(computed.data()),
                             computed.size() * size_of(tensor.dtype));
      }
      if (read_.contains(name)) draft.keep(value);
    }
    // A reshape moves nothing, and so has no step.
    if (!is_constant(node) && !draft.needed_steps().empty()) {
      spec_.add_layer(concat(name_, "/", node.op), draft, origin);
      share.flops += draft.flops();
    }
    return outputs;
  }

  std::string name_;
  ModelShapes& shapes_;
  ImportedSpec& spec_;
  std::set<std::string> constants_;  ///< What depends on no input's values.
  std::set<std::string> read_;
};

}  // namespace

void import_onnx_model(const OnnxReader& reader, const std::filesystem::path& file,
                       const std::string& name, const GivenShapes& given, ImportedSpec& spec) {
  const OnnxModel model = reader.model(file, max_parameter_elements);
  ModelShapes shapes(reader, model, given, spec);
  ModelWalk walk(name, shapes, spec);
  walk.note_uses(model);
  walk.add_layers(model);
  spec.note(walk.share.text());
}

}  // namespace assay::importer
