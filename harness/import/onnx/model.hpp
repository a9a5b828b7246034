// An ONNX model as plain data, so that only the reader knows protobuf.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "assay/tensor.hpp"

namespace assay::importer {

/// By the numbers of TensorProto.DataType.
inline const std::map<int64_t, DType> onnx_dtypes{
    {1, DType::f32}, {2, DType::u8},      {3, DType::i8},   {5, DType::i16},  {6, DType::i32},
    {7, DType::i64}, {9, DType::boolean}, {10, DType::f16}, {11, DType::f64}, {16, DType::bf16}};

struct OnnxTensor {
  std::string foreign_type;  ///< ONNX's name for a type that Assay lacks; the rest is then unset.
  DType dtype = DType::f32;
  Dims shape;
  std::string bytes;  ///< As many as the shape calls for.
};

using OnnxAttribute =
    std::variant<int64_t, double, std::string, Dims, std::vector<double>, OnnxTensor>;

struct OnnxNode {
  std::string op;     ///< Outside the default domain, as "domain.Op".
  int version = 0;    ///< The opset that last changed the op, of those up to the model's.
  std::string fault;  ///< Why ONNX's schemas do not accept the node, if they do not.
  /// The name of an omitted optional operand is empty.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::map<std::string, OnnxAttribute> attributes;  ///< With the defaults of that version.
};

struct OnnxPort {
  std::string name;
  int element_type = 0;  ///< ONNX's code; 0 for anything but a tensor.
};

struct OnnxModel {
  std::vector<OnnxNode> nodes;  ///< Each after those that it reads.
  std::vector<OnnxPort> inputs;
  std::vector<OnnxPort> outputs;
  std::map<std::string, OnnxTensor> initializers;
};

/// Both take a file's content, and throw if it is damaged.
struct OnnxReader {
  OnnxModel (*model)(const std::string& content);
  OnnxTensor (*tensor)(const std::string& content, const OnnxPort& port);
};

/// Throws Status::unavailable if the build left the reader out.
const OnnxReader& onnx_reader();

}  // namespace assay::importer
