// Constants, and the ops that only rename, reshape or reorder.
#include <algorithm>
#include <cmath>

#include "assay/ops/broadcast.hpp"
#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

Values translate_constant(const BoundNode& node) {
  if (node.has("value_ints")) return {node.draft.integers(node.attribute<Dims>("value_ints"))};
  if (node.has("value_int")) return {node.draft.integers({node.integer("value_int")}).reshape({})};
  if (node.has("value_floats")) {
    return {node.draft.reals(node.attribute<std::vector<double>>("value_floats"), DType::f32)};
  }
  if (node.has("value_float"))
    return {node.draft.reals({node.real("value_float")}, DType::f32).reshape({})};
  if (!node.has("value")) node.lacks("that is sparse or a string");
  const auto& tensor = node.attribute<OnnxTensor>("value");
  const bool is_weight = tensor.foreign_type.empty() && !tensor.bytes &&
                         product(tensor.shape) > max_parameter_elements;
  return {node.draft.input({"constant", tensor.dtype, tensor.shape},
                           is_weight ? std::nullopt : std::optional(array_of(tensor)))};
}

Values translate_range(const BoundNode& node) {
  node.ignore("stash_type");
  const DType dtype = node.input(0).dtype();
  const auto scalar = [&](size_t index) {
    node.require(node.input(index).size() == 1 && node.input(index).dtype() == dtype,
                 "scalars of one type");
    return node.parameter(index);
  };
  const Array start = scalar(0);
  const Array step = scalar(2);
  const double count = std::ceil((scalar(1).real(0) - start.real(0)) / step.real(0));
  node.require(std::isfinite(count), "a finite range");
  const auto size = std::ssize(counting(0, static_cast<int64_t>(std::clamp(count, 0.0, 0x1p62))));
  Array values(dtype, size);
  for (int64_t index = 0; index < size; ++index) {
    if (is_float(dtype)) {
      values.set_real(index, start.real(0) + static_cast<double>(index) * step.real(0));
    } else {
      values.set_integer(index, start.integer(0) + index * step.integer(0));
    }
  }
  return {node.draft.input({"range", dtype, {size}}, values)};
}

/// Assay has no such op, but exporters count a tensor's elements with it.
Values translate_reduce_prod(const BoundNode& node) {
  const Value x = node.input(0);
  if (x.dtype() != DType::i64 || x.rank() != 1 || !node.draft.is_stated(x) ||
      node.flag("noop_with_empty_axes")) {
    leave_out("Assay has no such op", "ReduceProd");
  }
  for (const int64_t axis : node.list("axes", 1)) node.axis(axis, 1);
  uint64_t count = 1;  // It may wrap.
  for (const int64_t extent : node.list("extents", 0)) count *= extent;
  return {node.draft.integers({static_cast<int64_t>(count)})
              .reshape(Dims(node.flag("keepdims") ? 1 : 0, 1))};
}

Values translate_constant_of_shape(const BoundNode& node) {
  const Array value =
      node.has("value") ? array_of(node.attribute<OnnxTensor>("value")) : Array(DType::f32, 1);
  node.require(value.size() == 1, "one value");
  return {node.draft.apply("fill", {}, {{"value", number_at(value, 0)}},
                           {.dtype = value.dtype(), .shape = node.list("shape", 0)})};
}

Values translate_shape(const BoundNode& node) {
  const Value x = node.input(0);
  const auto place = [&](const char* name, int64_t fallback) {
    const int64_t stated = node.has(name) ? node.integer(name) : fallback;
    return std::clamp<int64_t>(stated < 0 ? stated + x.rank() : stated, 0, x.rank());
  };
  Dims extents;
  for (const int64_t axis : counting(place("start", 0), place("end", x.rank()))) {
    extents.push_back(x.shape()[axis]);
  }
  return {node.draft.integers(extents)};
}

Values translate_reshape(const BoundNode& node) {
  const Value x = node.input(0);
  Dims shape = node.list("shape", 1);
  for (int64_t axis = 0; axis < std::ssize(shape) && !node.flag("allowzero"); ++axis) {
    if (shape[axis] == 0) shape[axis] = x.shape()[node.axis(axis, x.rank())];
  }
  return {x.reshape(shape)};
}

Values translate_squeeze(const BoundNode& node) {
  const Value x = node.input(0);
  Dims axes = node.list("axes", 1);
  for (int64_t& axis : axes) axis = node.axis(axis, x.rank());
  Dims shape;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    const bool goes = axes.empty() ? x.shape()[axis] == 1 : std::ranges::count(axes, axis) > 0;
    if (!goes) shape.push_back(x.shape()[axis]);
  }
  return {x.reshape(shape)};
}

Values translate_unsqueeze(const BoundNode& node) {
  const Value x = node.input(0);
  Dims axes = node.list("axes", 1);
  for (int64_t& axis : axes) axis = node.axis(axis, x.rank() + std::ssize(axes));
  std::ranges::sort(axes);
  node.require(std::ranges::adjacent_find(axes) == axes.end(), "distinct axes");
  Dims shape = x.shape();
  for (const int64_t axis : axes) shape.insert(shape.begin() + axis, 1);
  return {x.reshape(shape)};
}

Values translate_expand(const BoundNode& node) {
  const auto shape = broadcast_shapes(node.input(0).shape(), node.list("shape", 1));
  node.require(shape.has_value(), "shapes that broadcast");
  return {node.draft.formula("x", {{"x", node.input(0)}}, {.shape = shape})};
}

Values translate_transpose(const BoundNode& node) {
  Dims reversed = counting(0, node.input(0).rank());
  std::ranges::reverse(reversed);
  return {permuted(node.draft, node.input(0),
                   node.has("perm") ? node.attribute<Dims>("perm") : reversed)};
}

Translation block_op(bool to_space) {
  return [=](const BoundNode& node) -> Values {
    const Value x = node.input(0);
    const int64_t block = node.integer("blocksize");
    node.require(x.rank() == 4 && block > 0 && block < 1 << 16, "four axes and a block size");
    const auto [n, c, h, w] = std::tuple(x.shape()[0], x.shape()[1], x.shape()[2], x.shape()[3]);
    const bool is_depth_first = node.attribute_or<std::string>("mode", "DCR") == "DCR";
    if (!to_space) {
      return {permuted(node.draft, x.reshape({n, c, h / block, block, w / block, block}),
                       is_depth_first ? Dims{0, 3, 5, 1, 2, 4} : Dims{0, 1, 3, 5, 2, 4})
                  .reshape({n, c * block * block, h / block, w / block})};
    }
    const int64_t depth = c / (block * block);
    const Value y =
        !is_depth_first
            ? permuted(node.draft, x.reshape({n, depth, block, block, h, w}), {0, 1, 4, 2, 5, 3})
            : permuted(node.draft, x.reshape({n, block, block, depth, h, w}), {0, 3, 4, 1, 5, 2});
    return {y.reshape({n, depth, h * block, w * block})};
  };
}

}  // namespace

bool is_constant_op(const std::string& op) {
  return op == "Constant" || op == "Shape" || op == "Size";
}

void add_shape_ops(Translations& all) {
  all["Constant"] = translate_constant;
  all["ConstantOfShape"] = translate_constant_of_shape;
  all["Range"] = translate_range;
  all["ReduceProd"] = translate_reduce_prod;
  all["Shape"] = translate_shape;
  all["Size"] = [](const BoundNode& node) {
    return Values{node.draft.integers({node.input(0).size()}).reshape({})};
  };
  all["Identity"] = [](const BoundNode& node) { return Values{node.input(0)}; };
  all["Flatten"] = [](const BoundNode& node) {
    const Value x = node.input(0);
    return Values{flattened_at(x, node.integer("axis") == x.rank() ? x.rank() : node.axis())};
  };
  all["Reshape"] = translate_reshape;
  all["Squeeze"] = translate_squeeze;
  all["Unsqueeze"] = translate_unsqueeze;
  all["Expand"] = translate_expand;
  all["Transpose"] = translate_transpose;
  all["DepthToSpace"] = block_op(true);
  all["SpaceToDepth"] = block_op(false);
}

}  // namespace assay::importer
