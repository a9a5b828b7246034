// Matrix products, convolutions, pools and LRN.
#include <algorithm>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

Dims spatial_extents(const BoundNode& node, const Value& value) {
  node.require(value.rank() > 2, "a spatial axis");
  return {value.shape().begin() + 2, value.shape().end()};
}

/// How a window moves over the spatial axes of the node's first input.
struct Sliding {
  Sliding(const BoundNode& node, const Value& x, Dims taps)
      : input(spatial_extents(node, x)),
        window(std::move(taps)),
        stride(node.per_axis("strides", std::ssize(input), 1)),
        dilation(node.per_axis("dilations", std::ssize(input), 1)),
        mode(node.text("auto_pad")) {
    node.require(window.size() == input.size(), "a kernel extent for each spatial axis");
    node.require(std::ranges::min(stride) > 0, "positive strides");
    node.require(is_same() || mode == "NOTSET" || mode == "VALID", "a known auto_pad");
    const Dims pads = node.per_axis("pads", 2 * std::ssize(input), 0);
    for (size_t axis = 0; axis < input.size(); ++axis) {
      pad.push_back({pads[axis], pads[input.size() + axis]});
      if (!is_same()) continue;
      const int64_t needed = covered(axis, ceil_div(input[axis], stride[axis]));
      share(axis, std::max<int64_t>(needed - input[axis], 0));
    }
  }

  bool is_same() const { return mode == "SAME_UPPER" || mode == "SAME_LOWER"; }
  /// The extent that so many windows reach over.
  int64_t covered(size_t axis, int64_t windows) const {
    return (windows - 1) * stride[axis] + (window[axis] - 1) * dilation[axis] + 1;
  }
  void share(size_t axis, int64_t total) {
    const int64_t less = total >> 1;  // Rounded down, also below zero.
    pad[axis] = mode == "SAME_UPPER" ? IntPair{less, total - less} : IntPair{total - less, less};
  }
  Attributes attributes(const Attributes& more) const {
    Attributes all{{"stride", stride}, {"dilation", dilation}, {"pad", pad}};
    all.insert(more.begin(), more.end());
    return all;
  }

  Dims input;
  Dims window;
  Dims stride;
  Dims dilation;
  std::string mode;
  IntPairs pad;
};

Values convolution(const BoundNode& node, const Value& x, const Value& w,
                   const std::optional<Value>& bias, const Output& output) {
  Operands inputs{{"x", x}, {"w", w}};
  if (bias) inputs.push_back({"bias", *bias});
  const Sliding sliding(node, x, spatial_extents(node, w));
  return {node.draft.apply("conv", inputs, sliding.attributes({{"groups", node.integer("group")}}),
                           output)};
}

Values translate_conv_transpose(const BoundNode& node) {
  const Value x = node.input(0);
  const Value w = node.input(1);
  Sliding sliding(node, x, spatial_extents(node, w));
  const int64_t axes = x.rank() - 2;
  const Dims extra = node.per_axis("output_padding", axes, 0);
  const Dims stated = node.per_axis("output_shape", axes, 0);
  Dims shape{x.shape()[0], w.shape()[1] * node.integer("group")};
  for (int64_t axis = 0; axis < axes; ++axis) {
    const int64_t full = sliding.covered(axis, sliding.input[axis]) + extra[axis];
    if (node.has("output_shape")) {
      sliding.share(axis, full - stated[axis]);
    } else if (sliding.is_same()) {
      sliding.share(axis, full - sliding.input[axis] * sliding.stride[axis]);
    }
    IntPair& pad = sliding.pad[axis];
    shape.push_back(full - pad.before - pad.after);
    pad.after -= extra[axis];
  }
  const Value y = node.draft.apply("conv_backward_data", {{"dy", x}, {"w", w}},
                                   sliding.attributes({{"groups", node.integer("group")}}),
                                   {.name = "dx", .shape = shape});
  if (!node.has_input(2)) return {y};
  return {node.draft.apply("add", {{"a", y}, {"b", aligned_at(node.input(2), 1, y.rank())}})};
}

Attributes pool_attributes(const BoundNode& node) {
  const Sliding sliding(node, node.input(0), node.attribute<Dims>("kernel_shape"));
  return sliding.attributes({{"window", sliding.window}, {"ceil_mode", node.flag("ceil_mode")}});
}

/// Flat indices into x, with the spatial axes of each plane in the reverse order.
Value column_major(const BoundNode& node, const Value& indices) {
  const Dims extents = spatial_extents(node, node.input(0));
  std::string formula = "rest = i; place = 0";
  for (auto extent = extents.rbegin(); extent != extents.rend(); ++extent) {
    formula += concat("; next = rest / ", *extent, "; place = (place - next) * ", *extent,
                      " + rest; rest = next");
  }
  return node.draft.formula(concat(formula, "; rest * ", product(extents), " + place"),
                            {{"i", indices}});
}

Values translate_max_pool(const BoundNode& node) {
  std::vector<Output> outputs{{"y"}};
  if (node.has_output(1)) outputs.push_back({"indices", DType::i64});
  Values results =
      node.draft.call("max_pool", {{"x", node.input(0)}}, pool_attributes(node), outputs);
  if (node.has_output(1) && node.flag("storage_order")) results[1] = column_major(node, results[1]);
  return results;
}

Values translate_average_pool(const BoundNode& node) {
  Attributes attributes = pool_attributes(node);
  attributes["count_pad"] = node.flag("count_include_pad");
  return {node.draft.apply("avg_pool", {{"x", node.input(0)}}, attributes)};
}

Translation global_pool(const std::string& op) {
  return [=](const BoundNode& node) {
    const Value x = node.input(0);
    return Values{node.draft.apply(op, {{"x", x}}, {{"window", spatial_extents(node, x)}})};
  };
}

Values translate_lrn(const BoundNode& node) {
  if (node.integer("size") % 2 == 0) node.lacks("of even size");
  return {node.draft.apply("lrn", {{"x", node.input(0)}},
                           {{"size", node.integer("size")},
                            {"k", node.real("bias")},
                            {"alpha", node.real("alpha")},
                            {"beta", node.real("beta")}})};
}

/// As in NumPy, a vector is a row on the left and a column on the right, and then loses that axis.
Values matrix_product(const BoundNode& node, const Value& a, const Value& b, const Output& output) {
  const Value y = node.draft.apply("matmul",
                                   {{"a", a.rank() == 1 ? a.reshape({1, a.size()}) : a},
                                    {"b", b.rank() == 1 ? b.reshape({b.size(), 1}) : b}},
                                   {}, output);
  Dims shape = y.shape();
  if (a.rank() == 1) shape.erase(shape.end() - 2);
  if (b.rank() == 1) shape.pop_back();
  return {y.reshape(shape)};
}

Values translate_gemm(const BoundNode& node) {
  const auto factor = [&](size_t index, const char* transposes) {
    return node.flag(transposes) ? node.input(index).transpose({1, 0}) : node.input(index);
  };
  Operands inputs{{"a", factor(0, "transA")}, {"b", factor(1, "transB")}};
  // As in BLAS, a factor of 0 means that c is not read.
  if (const double beta = node.real("beta"); node.has_input(2) && beta != 0) {
    const Value c = node.input(2);
    inputs.push_back(
        {"bias", beta == 1 ? c : node.draft.formula(concat(beta, " * c"), {{"c", c}})});
  }
  return {node.draft.apply("matmul", inputs, {{"alpha", node.real("alpha")}})};
}

/// Of the QLinear ops, whose inputs are three of each factor, and the output's scale and zero
/// point.
Value linear_factor(const BoundNode& node, size_t index, int64_t channel_axis) {
  return node.quantized_input(index, quantization_of(node, index + 1, index + 2, channel_axis));
}

Output linear_output(const BoundNode& node) {
  return {.dtype = node.input(7).dtype(), .quantization = quantization_of(node, 6, 7, -1)};
}

Values translate_linear_conv(const BoundNode& node) {
  const Value x = linear_factor(node, 0, -1);
  const Value w = linear_factor(node, 3, 0);
  std::optional<Value> bias;
  if (node.has_input(8)) {
    Quantization sums = *w.view.tensor.quantization;
    for (double& scale : sums.scales) scale *= x.view.tensor.scale();
    sums.zero_points.assign(sums.scales.size(), 0);
    bias = node.quantized_input(8, sums);
  }
  return convolution(node, x, w, bias, linear_output(node));
}

/// Of the Integer ops, whose inputs are the two factors and then their zero points.
Value integer_factor(const BoundNode& node, size_t index, int64_t channel_axis) {
  // A model that quantizes as it runs computes the zero point. Like a weight, it is then made up.
  if (node.has_input(index + 2) && node.draft.is_input(node.input(index + 2)) &&
      !node.draft.is_stated(node.input(index + 2)) && node.input(index + 2).size() == 1) {
    return node.quantized_input(index, {{1}, {node.input(index).dtype() == DType::u8 ? 127 : -1}});
  }
  return node.quantized_input(index, quantization_of(node, {}, index + 2, channel_axis));
}

Output integer_output() { return {.dtype = DType::i32, .quantization = Quantization{{1}, {0}}}; }

}  // namespace

void add_layer_ops(Translations& all) {
  all["Gemm"] = translate_gemm;
  all["MatMul"] = [](const BoundNode& node) {
    return matrix_product(node, node.input(0), node.input(1), {});
  };
  all["MatMulInteger"] = [](const BoundNode& node) {
    return matrix_product(node, integer_factor(node, 0, -1),
                          integer_factor(node, 1, node.input(1).rank() - 1), integer_output());
  };
  all["QLinearMatMul"] = [](const BoundNode& node) {
    return matrix_product(node, linear_factor(node, 0, -1),
                          linear_factor(node, 3, node.input(3).rank() - 1), linear_output(node));
  };
  all["Conv"] = [](const BoundNode& node) {
    return convolution(node, node.input(0), node.input(1),
                       node.has_input(2) ? node.input(2) : std::optional<Value>(), {});
  };
  all["ConvInteger"] = [](const BoundNode& node) {
    return convolution(node, integer_factor(node, 0, -1), integer_factor(node, 1, 0), {},
                       integer_output());
  };
  all["QLinearConv"] = translate_linear_conv;
  all["ConvTranspose"] = translate_conv_transpose;
  all["MaxPool"] = translate_max_pool;
  all["AveragePool"] = translate_average_pool;
  all["GlobalMaxPool"] = global_pool("max_pool");
  all["GlobalAveragePool"] = global_pool("avg_pool");
  all["LRN"] = translate_lrn;
}

}  // namespace assay::importer
