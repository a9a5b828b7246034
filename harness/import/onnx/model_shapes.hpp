// The types and shapes of a model's tensors, as they become known from node to node.
#pragma once

#include "harness/import/given_shapes.hpp"
#include "harness/import/imported_spec.hpp"
#include "harness/import/onnx/model.hpp"

namespace assay::importer {

class ModelShapes {
 public:
  /// Knows the inputs, where an open extent that is not given is 1. Refuses a name that the model
  /// lacks. What it assumes or misses, now or later, it notes in `spec`.
  ModelShapes(const OnnxReader& reader, const OnnxModel& model, GivenShapes given,
              ImportedSpec& spec);

  const OnnxTensors& known() const { return known_; }
  /// Refuses it if the user gave it another shape.
  void learn(const std::string& name, OnnxTensor tensor);
  /// For a node that is left out. An output may stay unknown.
  void learn_outputs(const OnnxNode& node);

 private:
  void read_graph(const OnnxModel& graph, std::set<std::string>& tensors);
  void learn_input(OnnxPort input);
  /// With -1 for an extent that stays open.
  Dims extents_of(const OnnxPort& port) const;
  void learn_output(const OnnxNode& node, OnnxPort inferred, bool knows_inputs);

  const OnnxReader& reader_;
  GivenShapes given_;
  ImportedSpec& spec_;
  OnnxTensors known_;
  std::map<std::string, OnnxPort> stated_;
  std::map<std::string, int64_t> extents_;  ///< Of the inputs, and those that were given.
  /// What other names, such as "2*batch", have stood for so far; -1 if for several extents.
  std::map<std::string, int64_t> seen_extents_;
  std::map<std::string, std::string> advice_;  ///< How to give a tensor that stays unknown.
};

}  // namespace assay::importer
