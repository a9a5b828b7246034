// ONNX's protobuf messages as plain data. Defaults and validity come from libonnx's schemas.
#include <onnx/defs/schema.h>
#include <onnx/onnx_pb.h>

#include <bit>
#include <stdexcept>

#include "harness/import/onnx/model.hpp"

namespace assay::importer {
namespace {

using onnx::AttributeProto;
using onnx::TensorProto;
using Opsets = std::map<std::string, int64_t>;

static_assert(std::endian::native == std::endian::little, "as ONNX's raw data is");

template <class Numbers>
void append_low_bytes(const Numbers& numbers, OnnxTensor& tensor) {
  const auto width = std::min<size_t>(size_of(tensor.dtype), sizeof(numbers[0]));
  for (const auto number : numbers) {
    tensor.bytes.append(reinterpret_cast<const char*>(&number), width);
  }
}

OnnxTensor plain_tensor(const TensorProto& message) {
  const int type = message.data_type();
  if (type == TensorProto::UNDEFINED) throw std::runtime_error("a tensor has no type");
  if (message.data_location() == TensorProto::EXTERNAL) return {"external data"};
  if (!onnx_dtypes.contains(type)) {
    const std::string& name = onnx::TensorProto_DataType_Name(type);
    return {name.empty() ? "type " + std::to_string(type) : name};
  }
  OnnxTensor tensor{.dtype = onnx_dtypes.at(type),
                    .shape = {message.dims().begin(), message.dims().end()},
                    .bytes = message.raw_data()};
  append_low_bytes(message.float_data(), tensor);
  append_low_bytes(message.double_data(), tensor);
  append_low_bytes(message.int32_data(), tensor);
  append_low_bytes(message.int64_data(), tensor);
  int64_t size = size_of(tensor.dtype);
  bool is_possible = true;
  for (const int64_t extent : tensor.shape) {
    is_possible = is_possible && extent >= 0 && !__builtin_mul_overflow(size, extent, &size);
  }
  if (!is_possible || size != std::ssize(tensor.bytes)) {
    throw std::runtime_error("a tensor's data does not fill its shape");
  }
  return tensor;
}

OnnxAttribute plain_attribute(const AttributeProto& message) {
  switch (message.type()) {
    case AttributeProto::INT: return message.i();
    case AttributeProto::FLOAT: return double{message.f()};
    case AttributeProto::STRING: return message.s();
    case AttributeProto::INTS: return Dims(message.ints().begin(), message.ints().end());
    case AttributeProto::FLOATS:
      return std::vector<double>(message.floats().begin(), message.floats().end());
    case AttributeProto::TENSOR: return plain_tensor(message.t());
    default: return OnnxTensor{onnx::AttributeProto_AttributeType_Name(message.type())};
  }
}

void apply_schema(const onnx::NodeProto& message, const std::string& domain, int64_t opset,
                  OnnxNode& node) {
  const auto& known = onnx::OpSchemaRegistry::DomainToVersionRange::Instance().Map();
  // The registry would answer for a later opset with an older meaning.
  const bool is_known = known.contains(domain) && opset <= known.at(domain).second;
  const onnx::OpSchema* schema =
      is_known ? onnx::OpSchemaRegistry::Schema(message.op_type(), opset, domain) : nullptr;
  if (schema == nullptr) {
    node.fault = "libonnx has no " + node.op + " in opset " + std::to_string(opset);
    return;
  }
  node.version = schema->SinceVersion();
  for (const auto& [name, attribute] : schema->attributes()) {
    if (!attribute.default_value.has_type()) continue;
    node.attributes.emplace(name, plain_attribute(attribute.default_value));
  }
  try {
    schema->Verify(message);
  } catch (const std::exception& error) {
    node.fault = error.what();
  }
}

std::string domain_name(const std::string& stated) { return stated == "ai.onnx" ? "" : stated; }

OnnxNode plain_node(const onnx::NodeProto& message, const Opsets& opsets) {
  const std::string domain = domain_name(message.domain());
  OnnxNode node{.op = (domain.empty() ? "" : domain + ".") + message.op_type(),
                .inputs = {message.input().begin(), message.input().end()},
                .outputs = {message.output().begin(), message.output().end()}};
  for (const AttributeProto& attribute : message.attribute()) {
    node.attributes.emplace(attribute.name(), plain_attribute(attribute));
  }
  apply_schema(message, domain, opsets.contains(domain) ? opsets.at(domain) : 0, node);
  return node;
}

OnnxPort plain_port(const onnx::ValueInfoProto& message) {
  return {message.name(), message.type().tensor_type().elem_type()};
}

OnnxModel read_model(const std::string& content) {
  onnx::ModelProto message;
  if (!message.ParseFromString(content) || message.graph().output().empty()) {
    throw std::runtime_error("it is not an ONNX model");
  }
  Opsets opsets;
  for (const auto& opset : message.opset_import()) {
    opsets[domain_name(opset.domain())] = opset.version();
  }
  const onnx::GraphProto& graph = message.graph();
  OnnxModel model;
  for (const auto& node : graph.node()) model.nodes.push_back(plain_node(node, opsets));
  for (const auto& tensor : graph.initializer()) {
    model.initializers[tensor.name()] = plain_tensor(tensor);
  }
  for (const auto& input : graph.input()) {
    if (!model.initializers.contains(input.name())) model.inputs.push_back(plain_port(input));
  }
  for (const auto& output : graph.output()) model.outputs.push_back(plain_port(output));
  return model;
}

OnnxTensor read_tensor(const std::string& content, const OnnxPort& port) {
  if (port.element_type == TensorProto::UNDEFINED) return {"sequence or optional"};
  TensorProto message;
  if (!message.ParseFromString(content)) throw std::runtime_error("it is not an ONNX tensor");
  // NumPy has no bf16, so tests store its bits.
  if (port.element_type == TensorProto::BFLOAT16 && message.data_type() == TensorProto::UINT16) {
    message.set_data_type(TensorProto::BFLOAT16);
  }
  return plain_tensor(message);
}

}  // namespace

extern "C"
    [[gnu::visibility("default")]] const OnnxReader assay_onnx_reader{read_model, read_tensor};

}  // namespace assay::importer
