#include "harness/import/onnx/reader/functions.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

namespace assay::importer {
namespace {

/// One call: it renames the function's tensors, and gives its attributes their values.
class FunctionCall {
 public:
  FunctionCall(const onnx::NodeProto& call, const onnx::FunctionProto& function, std::string prefix)
      : prefix_(std::move(prefix)) {
    for (int index = 0; index < function.input_size(); ++index) {
      names_[function.input(index)] = index < call.input_size() ? call.input(index) : "";
    }
    for (int index = 0; index < std::min(function.output_size(), call.output_size()); ++index) {
      if (!call.output(index).empty()) names_[function.output(index)] = call.output(index);
    }
    // libonnx 1.12 has no name for the defaults, but keeps fields that it does not know.
    constexpr int defaults_field = 11;
    google::protobuf::UnknownFieldSet fields;
    fields.ParseFromString(function.SerializeAsString());
    for (int index = 0; index < fields.field_count(); ++index) {
      const auto& field = fields.field(index);
      onnx::AttributeProto fallback;
      if (field.number() == defaults_field && field.type() == field.TYPE_LENGTH_DELIMITED &&
          fallback.ParseFromString(field.length_delimited())) {
        attributes_[fallback.name()] = fallback;
      }
    }
    for (const auto& attribute : call.attribute()) attributes_[attribute.name()] = attribute;
  }

  void bind(onnx::NodeProto& node) const {
    node.set_name(prefix_ + (node.name().empty() ? node.op_type() : node.name()));
    for (std::string& name : *node.mutable_input()) rename(name);
    for (std::string& name : *node.mutable_output()) rename(name);
    for (onnx::AttributeProto& attribute : std::exchange(*node.mutable_attribute(), {})) {
      if (attribute.has_g()) bind(*attribute.mutable_g());
      if (attribute.ref_attr_name().empty()) {
        *node.add_attribute() = attribute;
      } else if (attributes_.contains(attribute.ref_attr_name())) {
        (*node.add_attribute() = attributes_.at(attribute.ref_attr_name()))
            .set_name(attribute.name());
      }
    }
  }

 private:
  void rename(std::string& name) const {
    if (!name.empty()) name = names_.contains(name) ? names_.at(name) : prefix_ + name;
  }
  void bind(onnx::GraphProto& graph) const {
    for (auto& node : *graph.mutable_node()) bind(node);
    for (auto& tensor : *graph.mutable_initializer()) rename(*tensor.mutable_name());
    for (auto* ports :
         {graph.mutable_input(), graph.mutable_output(), graph.mutable_value_info()}) {
      for (auto& port : *ports) rename(*port.mutable_name());
    }
  }

  std::string prefix_;
  std::map<std::string, std::string> names_;
  std::map<std::string, onnx::AttributeProto> attributes_;
};

class Inliner {
 public:
  explicit Inliner(const onnx::ModelProto& model) {
    for (const onnx::FunctionProto& function : model.functions()) {
      // Overloads are told apart by a field that libonnx 1.12 lacks, so their calls stay.
      const auto [entry, is_new] = functions_.try_emplace({function.domain(), function.name()});
      entry->second = is_new ? &function : nullptr;
    }
  }

  void expand(onnx::GraphProto& graph, int depth) {
    for (auto& node : std::exchange(*graph.mutable_node(), {})) add(node, graph, depth);
  }

 private:
  void add(onnx::NodeProto& node, onnx::GraphProto& graph, int depth) {
    constexpr int max_depth = 100;
    constexpr int max_calls = 1'000'000;
    const onnx::FunctionProto* function = functions_[{node.domain(), node.op_type()}];
    if (function == nullptr) {
      for (auto& attribute : *node.mutable_attribute()) {
        if (attribute.has_g()) expand(*attribute.mutable_g(), depth);
      }
      return graph.add_node()->Swap(&node);
    }
    if (depth == max_depth || ++calls_ > max_calls) {
      throw std::runtime_error("its functions call each other without end");
    }
    const FunctionCall call(node, *function, node.op_type() + "_" + std::to_string(calls_) + "/");
    for (onnx::NodeProto inner : function->node()) {
      call.bind(inner);
      add(inner, graph, depth + 1);
    }
  }

  std::map<std::pair<std::string, std::string>, const onnx::FunctionProto*> functions_;
  int calls_ = 0;
};

}  // namespace

void inline_functions(onnx::ModelProto& model) {
  if (!model.functions().empty()) Inliner(model).expand(*model.mutable_graph(), 0);
}

}  // namespace assay::importer
