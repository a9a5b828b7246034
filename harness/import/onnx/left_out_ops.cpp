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
  bool has_input(size_t index) const {
    return index < node.inputs.size() && !node.inputs[index].empty();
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
  return node.is_one_of({"BitwiseNot",
                         "CausalConvWithState",
                         "CumProd",
                         "Expm1",
                         "Gelu",
                         "GroupNormalization",
                         "LayerNormalization",
                         "Log1p",
                         "LogCumSumExp",
                         "RMSNormalization",
                         "RotaryEmbedding",
                         "SimplifiedLayerNormalization",
                         "TensorScatter",
                         "com.microsoft.BiasGelu",
                         "com.microsoft.FastGelu",
                         "com.microsoft.Gelu",
                         "com.microsoft.QuickGelu",
                         "com.microsoft.RotaryEmbedding",
                         "com.microsoft.SkipLayerNormalization",
                         "com.microsoft.SkipSimplifiedLayerNormalization"});
}

std::optional<OnnxTensor> first_output(const NodeFacts& node) {
  const OnnxTensor& x = node.input(0);
  const std::string& op = node.node.op;
  if (keeps_its_shape(node)) return with_shape(x, x.shape);
  if (op == "Cast") return with_shape(onnx_tensor_of_type(node.integer("to")), x.shape);
  if (op == "CastLike") return with_shape(node.input(1), x.shape);
  if (op == "QuantizeLinear" || op == "DequantizeLinear") {
    const int64_t stated = node.integer("output_dtype");
    if (stated != 0) return with_shape(onnx_tensor_of_type(stated), x.shape);
    if (op == "DequantizeLinear") return with_shape(node.input(1), x.shape);
    return with_shape(node.has_input(2) ? node.input(2) : OnnxTensor{.dtype = DType::u8}, x.shape);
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
  if (op == "GridSample") {
    Dims shape = image_shape(node.extent(0, 0), node.extent(0, 1), node.input(1).shape, 1);
    shape.pop_back();
    return with_shape(x, shape);
  }
  if (op == "CenterCropPad") {
    const Dims extents = node.integers(1);
    const auto stated = node.node.attributes.find("axes");
    const Dims* axes =
        stated == node.node.attributes.end() ? nullptr : std::get_if<Dims>(&stated->second);
    Dims shape = x.shape;
    for (int64_t index = 0; index < std::ssize(extents); ++index) {
      const int64_t axis = axes == nullptr ? index : axes->at(index);
      shape.at(axis < 0 ? axis + std::ssize(shape) : axis) = extents[index];
    }
    return with_shape(x, shape);
  }
  if (op == "STFT") {  // libonnx 1.12 infers the wrong number of frames and of bins.
    const int64_t frame = node.has_input(3) ? node.integers(3).at(0) : node.extent(2, 0);
    const int64_t step = std::max<int64_t>(node.integers(1).at(0), 1);
    const int64_t bins = node.integer("onesided") != 0 ? frame / 2 + 1 : frame;
    return with_shape(x, {node.extent(0, 0), (node.extent(0, 1) - frame) / step + 1, bins, 2});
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
    return 2 * (size(0) + results) *
           (node.extent(1, -2) + (node.has_input(4) ? node.extent(4, -2) : 0));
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
