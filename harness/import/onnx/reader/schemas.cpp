#include "harness/import/onnx/reader/schemas.hpp"

#include <onnx/defs/schema.h>
#include <onnx/shape_inference/implementation.h>

#include <algorithm>

namespace assay::importer {
namespace {

// Whatever libonnx is installed, nodes are read by the schemas of one opset. The later ones, up to
// the newest that was compared with it, only add ops, types, attributes and inputs.
constexpr int64_t translated_opset = 17;
constexpr int64_t newest_opset = 29;

const onnx::OpSchema* schema_in(const std::string& op, const std::string& domain, int64_t opset) {
  const auto& known = onnx::OpSchemaRegistry::DomainToVersionRange::Instance().Map();
  // The registry would answer for a later opset with an older meaning.
  if (!known.contains(domain) || opset > known.at(domain).second) return nullptr;
  return onnx::OpSchemaRegistry::Schema(op, static_cast<int>(opset), domain);
}

/// Moves what `schema` lacks from the message into `newer`. With no schema that is everything.
void take_out_newer(onnx::NodeProto& message, const onnx::OpSchema* schema,
                    std::set<std::string>& newer) {
  while (message.input_size() > (schema == nullptr ? 0 : schema->max_input())) {
    const int last = message.input_size() - 1;
    if (!message.input(last).empty()) newer.insert(concat("input ", last));
    message.mutable_input()->RemoveLast();
  }
  for (const auto& attribute : std::exchange(*message.mutable_attribute(), {})) {
    if (schema != nullptr && schema->attributes().contains(attribute.name())) {
      *message.add_attribute() = attribute;
    } else {
      newer.insert(attribute.name());
    }
  }
}

/// libonnx 1.12 takes an empty list for an attribute without a value.
void take_out_empty_lists(onnx::NodeProto& message) {
  const auto is_empty = [](const onnx::AttributeProto& attribute) {
    return (attribute.type() == onnx::AttributeProto::INTS && attribute.ints().empty()) ||
           (attribute.type() == onnx::AttributeProto::FLOATS && attribute.floats().empty());
  };
  auto& attributes = *message.mutable_attribute();
  attributes.erase(std::remove_if(attributes.begin(), attributes.end(), is_empty),
                   attributes.end());
}

/// Whether the older schema still gives the outputs' shapes and types.
bool infers_as_before(const onnx::NodeProto& message, std::set<std::string> newer) {
  for (const onnx::AttributeProto& attribute : message.attribute()) {
    const bool is_plain_resize =
        attribute.name() == "keep_aspect_ratio_policy" && attribute.s() == "stretch";
    if (is_plain_resize || attribute.name() == "antialias") newer.erase(attribute.name());
  }
  return newer.empty() && message.op_type() != "DequantizeLinear";  // It used to give f32.
}

std::string model_of(const onnx::NodeProto& message, const std::string& domain, int64_t opset) {
  onnx::ModelProto model;
  model.set_ir_version(onnx::IR_VERSION);
  onnx::OperatorSetIdProto& imported = *model.add_opset_import();
  imported.set_domain(domain);
  imported.set_version(opset);
  (*model.mutable_graph()->add_node() = message).set_domain(domain);
  return model.SerializeAsString();
}

void declare_input(onnx::GraphProto& graph, const std::string& name, const OnnxTensor& tensor) {
  const auto code = std::ranges::find_if(
      onnx_dtypes, [&](const auto& entry) { return entry.second == tensor.dtype; });
  onnx::ValueInfoProto& input = *graph.add_input();
  input.set_name(name);
  auto& type = *input.mutable_type()->mutable_tensor_type();
  type.set_elem_type(code->first);
  auto& shape = *type.mutable_shape();
  for (const int64_t extent : tensor.shape) shape.add_dim()->set_dim_value(extent);
  if (!tensor.bytes) return;
  onnx::TensorProto& constant = *graph.add_initializer();
  constant.set_name(name);
  constant.set_data_type(code->first);
  for (const int64_t extent : tensor.shape) constant.add_dims(extent);
  constant.set_raw_data(*tensor.bytes);
}

}  // namespace

std::vector<onnx::AttributeProto> apply_schema(const onnx::NodeProto& message,
                                               const std::string& domain, int64_t opset,
                                               OnnxNode& node) {
  const bool is_later = domain.empty() && opset > translated_opset && opset <= newest_opset;
  const int64_t read_as = is_later ? translated_opset : opset;
  const onnx::OpSchema* schema =
      read_as > translated_opset ? nullptr : schema_in(message.op_type(), domain, read_as);
  node.version = schema == nullptr ? static_cast<int>(opset) : schema->SinceVersion();
  onnx::NodeProto older = message;
  if (is_later) take_out_newer(older, schema, node.newer);
  take_out_empty_lists(older);

  std::vector<onnx::AttributeProto> defaults;
  if (schema != nullptr) {
    for (const auto& [name, attribute] : schema->attributes()) {
      if (attribute.default_value.has_type()) defaults.push_back(attribute.default_value);
    }
    try {
      schema->Verify(older);
    } catch (const std::exception& error) {
      node.fault = error.what();
    }
  } else if (!is_later) {
    node.fault = concat("no schema is known for ", node.op, " in opset ", opset);
  }

  if (!node.fault.empty()) return defaults;
  if (schema_in(message.op_type(), domain, opset) != nullptr) {
    node.alone = model_of(message, domain, opset);
  } else if (schema != nullptr && infers_as_before(message, node.newer)) {
    node.alone = model_of(older, domain, read_as);
  }
  return defaults;
}

std::vector<onnx::ValueInfoProto> infer_outputs(const OnnxNode& node, const OnnxTensors& inputs) {
  onnx::ModelProto alone;
  if (node.alone.empty() || !alone.ParseFromString(node.alone)) return {};
  for (const auto& [name, tensor] : inputs) {
    if (!tensor.foreign_type.empty() || is_narrow(tensor.dtype)) return {};
    declare_input(*alone.mutable_graph(), name, tensor);
  }
  try {
    onnx::shape_inference::InferShapes(alone);
  } catch (const std::exception&) {
    return {};
  }
  return {alone.graph().value_info().begin(), alone.graph().value_info().end()};
}

}  // namespace assay::importer
