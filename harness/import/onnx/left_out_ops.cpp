#include "harness/import/onnx/left_out_ops.hpp"

#include <algorithm>
#include <stdexcept>

#include "assay/ops/broadcast.hpp"
#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

/// Each method throws a std::logic_error or an Error for what the node or the model lacks.
struct NodeFacts {
  const OnnxNode& node;
  const OnnxTensors& known;

  bool is_one_of(std::initializer_list<std::string_view> ops) const {
    return std::ranges::count(ops, node.op) > 0;
  }
  const OnnxTensor& input(size_t index) const { return known.at(node.inputs.at(index)); }
  int64_t extent(size_t index, int64_t axis) const {
    const Dims& shape = input(index).shape;
    return shape.at(axis < 0 ? axis + std::ssize(shape) : axis);
  }
  Dims integers(size_t index) const {
    const Array values = array_of(input(index));
    Dims all(values.size());
    for (int64_t place = 0; place < values.size(); ++place) all[place] = values.integer(place);
    return all;
  }
  int64_t integer(const std::string& name) const {
    const auto found = node.attributes.find(name);
    const auto* value =
        found == node.attributes.end() ? nullptr : std::get_if<int64_t>(&found->second);
    return value == nullptr ? 0 : *value;
  }
};

OnnxTensor with_shape(OnnxTensor type, Dims shape) {
  return {std::move(type.foreign_type), type.dtype, std::move(shape)};
}

/// Two axes, and then those of `spatial` from `first` on.
Dims image_shape(int64_t batch, int64_t channels, const Dims& spatial, size_t first) {
  Dims shape{batch, channels};
  for (size_t axis = first; axis < spatial.size(); ++axis) shape.push_back(spatial[axis]);
  return shape;
}

bool keeps_its_shape(const NodeFacts& node) {
  return node.is_one_of({"BitwiseNot", "CumProd", "Expm1", "Gelu", "GroupNormalization",
                         "LayerNormalization", "Log1p", "LogCumSumExp", "RMSNormalization",
                         "RotaryEmbedding", "SimplifiedLayerNormalization", "TensorScatter",
                         "com.microsoft.BiasGelu", "com.microsoft.FastGelu", "com.microsoft.Gelu",
                         "com.microsoft.QuickGelu", "com.microsoft.RotaryEmbedding",
                         "com.microsoft.SkipLayerNormalization",
                         "com.microsoft.SkipSimplifiedLayerNormalization"});
}

std::optional<OnnxTensor> first_output(const NodeFacts& node) {
  const OnnxTensor& x = node.input(0);
  const std::string& op = node.node.op;
  if (keeps_its_shape(node)) return with_shape(x, x.shape);
  if (op == "Cast") return with_shape(onnx_tensor_of_type(node.integer("to")), x.shape);
  if (op == "QuantizeLinear" || op == "DequantizeLinear") {
    const int64_t stated = node.integer("output_dtype");
    if (stated != 0) return with_shape(onnx_tensor_of_type(stated), x.shape);
    if (op == "DequantizeLinear") return with_shape(node.input(1), x.shape);
    const bool has_zero_point = node.node.inputs.size() > 2 && !node.node.inputs[2].empty();
    return with_shape(has_zero_point ? node.input(2) : OnnxTensor{.dtype = DType::u8}, x.shape);
  }
  if (node.is_one_of({"BitwiseAnd", "BitwiseOr", "BitwiseXor"})) {
    const auto shape = broadcast_shapes(x.shape, node.input(1).shape);
    return shape ? std::optional(with_shape(x, *shape)) : std::nullopt;
  }
  if (op == "Attention" || op == "com.microsoft.MatMulNBits") {
    Dims shape = x.shape;
    const int64_t group = shape.size() == 3 ? node.integer("q_num_heads") /
                                                  std::max<int64_t>(node.integer("kv_num_heads"), 1)
                                            : 1;
    shape.at(shape.size() - 1) = op == "Attention" ? node.extent(2, -1) * group : node.integer("N");
    return with_shape(x, shape);
  }
  if (op == "DeformConv") {
    return with_shape(x, image_shape(node.extent(0, 0), node.extent(1, 0), node.input(2).shape, 2));
  }
  if (op == "Col2Im") {
    const int64_t channels = node.extent(0, 1) / std::max<int64_t>(product(node.integers(2)), 1);
    return with_shape(x, image_shape(node.extent(0, 0), channels, node.integers(1), 0));
  }
  if (op == "AffineGrid") {
    const Dims size = node.integers(1);
    Dims shape = image_shape(size.at(0), size.at(2), size, 3);
    shape.push_back(std::ssize(size) - 2);
    return with_shape(x, shape);
  }
  return std::nullopt;
}

std::optional<double> flops_of(const NodeFacts& node) {
  const auto size = [&](size_t index) {
    return static_cast<double>(product(node.input(index).shape));
  };
  if (node.is_one_of({"RNN", "GRU", "LSTM"})) {
    return 2.0 * node.extent(0, 0) * node.extent(0, 1) * (size(1) + size(2));
  }
  const Dims& output = node.known.at(node.node.outputs.at(0)).shape;
  const auto results = static_cast<double>(product(output));
  if (node.is_one_of(
          {"MatMul", "MatMulInteger", "QLinearMatMul", "Gemm", "com.microsoft.MatMulNBits"})) {
    return 2 * results * node.extent(0, node.integer("transA") != 0 ? 0 : -1);
  }
  if (node.is_one_of({"Conv", "ConvInteger", "QLinearConv", "DeformConv", "ConvTranspose"})) {
    const size_t filter = node.node.op == "QLinearConv" ? 3 : 1;
    return 2 * (node.node.op == "ConvTranspose" ? size(0) : results) * size(filter) /
           std::max<int64_t>(node.extent(filter, 0), 1);
  }
  if (node.node.op == "Attention") {
    const bool has_past = node.node.inputs.size() > 4 && !node.node.inputs[4].empty();
    return 2 * (size(0) + results) * (node.extent(1, -2) + (has_past ? node.extent(4, -2) : 0));
  }
  const bool is_foreign = node.node.op.find('.') != std::string::npos || !node.node.fault.empty();
  if ((is_foreign && !keeps_its_shape(node)) ||
      node.is_one_of({"If", "Loop", "Scan", "SequenceMap", "Einsum", "Det", "DFT", "STFT",
                      "GroupedMatMul", "LinearAttention", "CausalConvWithState"})) {
    return std::nullopt;
  }
  return node.node.inputs.empty() ? results : std::max(size(0), results);
}

template <class Result>
std::optional<Result> unless_unknown(std::optional<Result> (*rule)(const NodeFacts&),
                                     const NodeFacts& node) {
  try {
    return rule(node);
  } catch (const std::logic_error&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<OnnxTensor> first_output_by_rule(const OnnxNode& node, const OnnxTensors& known) {
  return unless_unknown(first_output, {node, known});
}

std::optional<double> estimated_flops(const OnnxNode& node, const OnnxTensors& known) {
  return unless_unknown(flops_of, {node, known});
}

}  // namespace assay::importer
