// ONNX's protobuf messages as plain data.
#include <stdexcept>

#include "assay/files.hpp"
#include "harness/import/onnx/reader/functions.hpp"
#include "harness/import/onnx/reader/schemas.hpp"
#include "harness/import/onnx/reader/tensors.hpp"

namespace assay::importer {
namespace {

using onnx::AttributeProto;
using onnx::TensorProto;

std::string domain_name(const std::string& stated) { return stated == "ai.onnx" ? "" : stated; }

OnnxPort plain_port(const onnx::ValueInfoProto& message) {
  const auto& type = message.type().tensor_type();
  OnnxPort port{message.name(), type.elem_type()};
  if (type.has_shape()) port.shape.emplace();
  for (const auto& extent : type.shape().dim()) {
    if (extent.has_dim_value() && extent.dim_value() >= 0) {
      port.shape->emplace_back(extent.dim_value());
    } else {
      port.shape->emplace_back(extent.dim_param());
    }
  }
  return port;
}

struct GraphReader {
  TensorSource source;
  std::map<std::string, int64_t> opsets;

  OnnxAttribute plain_attribute(const AttributeProto& message) const {
    switch (message.type()) {
      case AttributeProto::INT: return message.i();
      case AttributeProto::FLOAT: return double{message.f()};
      case AttributeProto::STRING: return message.s();
      case AttributeProto::INTS: return Dims(message.ints().begin(), message.ints().end());
      case AttributeProto::FLOATS:
        return std::vector<double>(message.floats().begin(), message.floats().end());
      case AttributeProto::TENSOR: return plain_tensor(message.t(), source);
      default: return OnnxTensor{onnx::AttributeProto_AttributeType_Name(message.type())};
    }
  }

  OnnxNode plain_node(const onnx::NodeProto& message) const {
    const std::string domain = domain_name(message.domain());
    OnnxNode node{.op = (domain.empty() ? "" : domain + ".") + message.op_type(),
                  .name = message.name(),
                  .inputs = {message.input().begin(), message.input().end()},
                  .outputs = {message.output().begin(), message.output().end()}};
    if (node.op == "If") node.branches.resize(2);
    for (const AttributeProto& attribute : message.attribute()) {
      node.attributes.emplace(attribute.name(), plain_attribute(attribute));
      if (node.op == "If")
        node.branches[attribute.name() == "then_branch"] = plain_graph(attribute.g());
    }
    const int64_t opset = opsets.contains(domain) ? opsets.at(domain) : 0;
    for (const AttributeProto& fallback : apply_schema(message, domain, opset, node)) {
      node.attributes.emplace(fallback.name(), plain_attribute(fallback));
    }
    return node;
  }

  OnnxModel plain_graph(const onnx::GraphProto& graph) const {
    OnnxModel model;
    for (const auto& node : graph.node()) model.nodes.push_back(plain_node(node));
    for (const auto& tensor : graph.initializer()) {
      model.initializers[tensor.name()] = plain_tensor(tensor, source);
    }
    for (const auto& input : graph.input()) {
      if (!model.initializers.contains(input.name())) model.inputs.push_back(plain_port(input));
    }
    for (const auto& output : graph.output()) model.outputs.push_back(plain_port(output));
    for (const auto& inner : graph.value_info()) model.inner.push_back(plain_port(inner));
    return model;
  }
};

/// What `parse` throws gets the file's name.
template <class Parse>
auto parse_file(const std::filesystem::path& file, const Parse& parse) {
  const std::string content = read_file(file);
  try {
    return parse(content);
  } catch (const std::exception& error) {
    fail(Status::invalid_argument, "cannot read ", file.string(), ": ", error.what());
  }
}

OnnxModel read_model(const std::filesystem::path& file, int64_t max_elements) {
  return parse_file(file, [&](const std::string& content) {
    onnx::ModelProto message;
    if (!message.ParseFromString(content) || message.graph().output().empty()) {
      throw std::runtime_error("it is not an ONNX model");
    }
    GraphReader reader{{file.parent_path(), max_elements}};
    const auto add_opsets = [&](const auto& owner) {
      for (const auto& opset : owner.opset_import()) {
        reader.opsets.emplace(domain_name(opset.domain()), opset.version());
      }
    };
    add_opsets(message);
    for (const onnx::FunctionProto& function : message.functions()) add_opsets(function);
    inline_functions(message);
    return reader.plain_graph(message.graph());
  });
}

OnnxTensor read_tensor(const std::filesystem::path& file, const OnnxPort& port) {
  return parse_file(file, [&](const std::string& content) -> OnnxTensor {
    if (port.element_type == TensorProto::UNDEFINED) return {"sequence or optional"};
    TensorProto message;
    if (!message.ParseFromString(content)) throw std::runtime_error("it is not an ONNX tensor");
    // NumPy has no bf16, so tests store its bits.
    if (port.element_type == TensorProto::BFLOAT16 && message.data_type() == TensorProto::UINT16) {
      message.set_data_type(TensorProto::BFLOAT16);
    }
    return plain_tensor(message, {file.parent_path()});
  });
}

std::vector<OnnxPort> infer_ports(const OnnxNode& node, const OnnxTensors& inputs) {
  std::vector<OnnxPort> ports;
  for (const auto& output : infer_outputs(node, inputs)) ports.push_back(plain_port(output));
  return ports;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const OnnxReader assay_onnx_reader{
    read_model, read_tensor, infer_ports};

}  // namespace assay::importer
