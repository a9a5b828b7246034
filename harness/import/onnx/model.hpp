// An ONNX model as plain data, so that only the reader knows protobuf.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "assay/error.hpp"
#include "assay/tensor.hpp"

namespace assay::importer {

/// By the numbers of TensorProto.DataType.
inline const std::map<int64_t, DType> onnx_dtypes{
    {1, DType::f32},     {2, DType::u8},      {3, DType::i8},   {5, DType::i16},  {6, DType::i32},
    {7, DType::i64},     {9, DType::boolean}, {10, DType::f16}, {11, DType::f64}, {16, DType::bf16},
    {17, DType::f8e4m3}, {19, DType::f8e5m2}, {21, DType::u4},  {22, DType::i4}};

/// Above this a constant is a weight, and no shape, list of indices or list of scales.
inline constexpr int64_t max_parameter_elements = 1 << 16;

struct OnnxTensor {
  std::string foreign_type;  ///< ONNX's name for a type that Assay lacks; `dtype` is then unset.
  DType dtype = DType::f32;
  Dims shape;
  /// As an Array holds them, so with a byte for each 4-bit element. None if they were not asked
  /// for, or their file is missing.
  std::optional<std::string> bytes;
};

/// With no shape or data.
inline OnnxTensor onnx_tensor_of_type(int64_t code) {
  if (onnx_dtypes.contains(code)) return {.dtype = onnx_dtypes.at(code)};
  return {.foreign_type = concat("type ", code)};
}

using OnnxAttribute =
    std::variant<int64_t, double, std::string, Dims, std::vector<double>, OnnxTensor>;

struct OnnxModel;

struct OnnxNode {
  std::string op;  ///< Outside the default domain, as "domain.Op".
  std::string name;
  int version = 0;    ///< The opset of the schema that it is read by, or with none the model's.
  std::string fault;  ///< Why ONNX's schemas do not accept the node, if they do not.
  /// The name of an omitted optional operand is empty.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::map<std::string, OnnxAttribute> attributes;  ///< With the defaults of that schema.
  /// The attributes, and inputs as "input 3", that are newer than that schema.
  std::set<std::string> newer;
  std::vector<OnnxModel> branches;  ///< Of an If: for false, and for true.
  std::string alone;                ///< A serialized model of only this node, for `infer`.
};

struct OnnxPort {
  std::string name;
  int element_type = 0;  ///< ONNX's code; 0 for anything but a tensor.
  /// Each extent is a number or a name, which is empty if the model gives neither.
  std::optional<std::vector<std::variant<int64_t, std::string>>> shape;
};

struct OnnxModel {
  /// Each after those that it reads. A call of one of the model's functions is replaced by its
  /// nodes.
  std::vector<OnnxNode> nodes;
  std::vector<OnnxPort> inputs;
  std::vector<OnnxPort> outputs;
  std::vector<OnnxPort> inner;  ///< What the model states of other tensors.
  std::map<std::string, OnnxTensor> initializers;
};

using OnnxTensors = std::map<std::string, OnnxTensor>;

/// The first two throw an Error that names a missing or damaged file.
struct OnnxReader {
  /// Only tensors of at most `max_elements` get their data.
  OnnxModel (*model)(const std::filesystem::path& file, int64_t max_elements);
  OnnxTensor (*tensor)(const std::filesystem::path& file, const OnnxPort& port);
  /// What libonnx infers of a node's outputs from these inputs, by name. It may be nothing.
  std::vector<OnnxPort> (*infer)(const OnnxNode& node, const OnnxTensors& inputs);
};

/// Throws Status::unavailable if the build left the reader out.
const OnnxReader& onnx_reader(const std::filesystem::path& folder);

}  // namespace assay::importer
