// Casts, and quantization with constant scales, scales in blocks, or scales found at run time.
#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

DType byte_type_of(DType packed) { return packed == DType::i4 ? DType::i8 : DType::u8; }

/// In a type that `expr` takes.
Value unpacked(Draft& draft, const Value& x) {
  if (!is_packed(x.dtype())) return x;
  return draft.apply("cast", {{"x", x}}, {}, {.dtype = byte_type_of(x.dtype())});
}

bool saturates(const BoundNode& node, DType to) {
  return node.attribute_or<int64_t>("saturate", 1) != 0 || !is_fp8(to);
}

Value cast_to(const BoundNode& node, const Value& x, DType to) {
  return node.draft.apply("cast", {{"x", x}},
                          saturates(node, to) ? Attributes() : Attributes{{"saturate", false}},
                          {.dtype = to});
}

Values converted(const BoundNode& node, DType to) {
  for (const char* of_8_bit_floats : {"saturate", "round_mode"}) node.ignore(of_8_bit_floats);
  Draft& draft = node.draft;
  const Value x = node.input(0);
  if (is_packed(to) && is_integer(x.dtype())) {
    // ONNX keeps the low four bits, which wrap as the high half of a byte.
    const Value high_half =
        draft.formula("x * 16", {{"x", unpacked(draft, x)}}, {.dtype = byte_type_of(to)});
    return {draft.apply("cast", {{"x", high_half}}, {{"alpha", 1.0 / 16}}, {.dtype = to})};
  }
  // ONNX compares with 0 and wraps, as `expr` does, where `cast` saturates.
  const bool may_wrap = is_integer(to) && is_integer(x.dtype()) &&
                        !(is_packed(x.dtype()) && integer_range(to).lowest < 0);
  if (to != DType::boolean && !may_wrap) return {cast_to(node, x, to)};
  return {draft.formula("x", {{"x", unpacked(draft, x)}}, {.dtype = to})};
}

/// Whether the scale and the zero point can be part of a tensor of type `stored`.
bool has_constant_quantization(const BoundNode& node, DType stored) {
  const auto is_known = [&](size_t index) {
    return !node.has_input(index) || !node.draft.is_input(node.input(index)) ||
           node.draft.is_stated(node.input(index));
  };
  return !node.flag("block_size") && (is_byte_integer(stored) || stored == DType::i32) &&
         is_known(1) && is_known(2);
}

Quantization constant_quantization(const BoundNode& node) {
  const bool is_per_axis = node.has("axis") && node.input(1).size() > 1;
  return quantization_of(node, 1, 2, is_per_axis ? node.axis() : -1);
}

/// A formula of `x`, `scale` and `zero`, which gives each element its own scale and zero point.
Value scaled_by_formula(const BoundNode& node, const std::string& formula, DType dtype) {
  Draft& draft = node.draft;
  const Dims shape = node.input(0).shape();
  const int64_t block = node.attribute_or<int64_t>("block_size", 0);
  node.require(block >= 0, "a block_size of 0 or more");
  const bool is_ragged = block > 0 && shape[node.axis()] % block != 0;
  const auto in_blocks = [&](const Value& value, int64_t elements) {
    Dims split = value.shape();
    split[node.axis()] /= elements;
    split.insert(split.begin() + node.axis() + 1, elements);
    return value.reshape(split);
  };
  const auto spread = [&](const Value& value) {
    if (value.size() == 1) return value.reshape({});
    if (block == 0) return aligned_at(value, node.axis(), std::ssize(shape));
    node.require(value.rank() == std::ssize(shape), "a scale of the input's rank");
    if (!is_ragged) return in_blocks(value, 1);
    return picked_along(node, value, node.axis(), shape[node.axis()],
                        [&](int64_t index) { return index / block; });
  };
  const Value x = unpacked(draft, node.input(0));
  draft.limit(node.input(1), 0x1p-6, 0x1p-3);
  Operands inputs{{"x", block == 0 || is_ragged ? x : in_blocks(x, block)},
                  {"scale", spread(node.input(1))}};
  if (node.has_input(2)) inputs.push_back({"zero", spread(unpacked(draft, node.input(2)))});
  return draft.formula((node.has_input(2) ? "" : "zero = 0; ") + formula, inputs, {.dtype = dtype})
      .reshape(shape);
}

DType output_dtype(const BoundNode& node, DType fallback) {
  return node.flag("output_dtype") ? dtype_of(node.integer("output_dtype")) : fallback;
}

Values translate_quantize(const BoundNode& node) {
  if (node.flag("precision")) node.lacks("with a precision");
  const DType to = output_dtype(node, node.has_input(2) ? node.input(2).dtype() : DType::u8);
  const bool needs_cast = !saturates(node, to) || is_packed(to);
  if (has_constant_quantization(node, to)) {
    return node.draft.call("quantize", {{"x", node.input(0)}}, {},
                           {{.dtype = to, .quantization = constant_quantization(node)}});
  }
  const DType first = !needs_cast ? to : is_packed(to) ? DType::i8 : DType::f32;
  const Value y =
      scaled_by_formula(node, is_fp8(to) ? "x / scale + zero" : "round(x / scale) + zero", first);
  return {needs_cast ? cast_to(node, y, to) : y};
}

Values translate_dequantize(const BoundNode& node) {
  const DType to = output_dtype(node, node.input(1).dtype());
  if (!has_constant_quantization(node, node.stored_dtype(0))) {
    return {scaled_by_formula(node, "(x - zero) * scale", to)};
  }
  return node.draft.call("dequantize",
                         {{"x", node.quantized_input(0, constant_quantization(node))}}, {},
                         {{.dtype = to}});
}

Values translate_dynamic_quantize(const BoundNode& node) {
  const Values results =
      node.draft.call("expr", {{"x", node.input(0)}},
                      {{"formula",
                        "low = min(reduce_min(x), 0); span = max(reduce_max(x), 0) - low; "
                        "scale = select(span == 0, 1, span / 255); zero = round(-low / scale); "
                        "y = round(x / scale) + zero"}},
                      {{"y", DType::u8}, {"scale", DType::f32}, {"zero", DType::u8}});
  return {results[0], results[1].reshape({}), results[2].reshape({})};
}

}  // namespace

void add_conversion_ops(Translations& all) {
  all["Cast"] = [](const BoundNode& node) { return converted(node, dtype_of(node.integer("to"))); };
  all["CastLike"] = [](const BoundNode& node) { return converted(node, node.stored_dtype(1)); };
  all["QuantizeLinear"] = translate_quantize;
  all["DequantizeLinear"] = translate_dequantize;
  all["DynamicQuantizeLinear"] = translate_dynamic_quantize;
}

}  // namespace assay::importer
