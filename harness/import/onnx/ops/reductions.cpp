// Reductions, and the other ops that work along a line.
#include <algorithm>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

/// Assay's op `reduction`, or a formula if there are functions to apply before or after it.
Translation reduction_op(const std::string& reduction, const std::string& before = "",
                         const std::string& after = "") {
  return [=](const BoundNode& node) -> Values {
    const Value x = node.input(0);
    Dims axes = node.list("axes", 1);
    if (node.flag("noop_with_empty_axes") && axes.empty()) {
      if (!before.empty() || !after.empty()) node.lacks("over no axis");
      return {x};
    }
    const bool keeps = node.flag("keepdims");
    if (before.empty() && after.empty()) {
      return {node.draft.apply(reduction, {{"x", x}}, {{"axes", axes}, {"keep_dims", keeps}})};
    }
    if (axes.empty()) axes = counting(0, x.rank());
    for (int64_t& axis : axes) axis = node.axis(axis, x.rank());
    const Value y = node.draft.formula(
        concat(after, "(", reduction, "(", before, "(x), ", axes, "))"), {{"x", x}});
    Dims kept;
    for (int64_t axis = 0; axis < y.rank(); ++axis) {
      if (keeps || std::ranges::count(axes, axis) == 0) kept.push_back(y.shape()[axis]);
    }
    return {y.reshape(kept)};
  };
}

Translation arg_op(const std::string& op) {
  return [=](const BoundNode& node) -> Values {
    const Value x = node.input(0);
    const Attributes along{{"axis", node.axis()}, {"keep_dims", node.flag("keepdims")}};
    if (!node.flag("select_last_index")) return {node.draft.apply(op, {{"x", x}}, along)};
    // The last of equals is the first in the reversed line.
    const int64_t extent = x.shape()[node.axis()];
    const Value reversed = picked_along(node, x, node.axis(), extent,
                                        [&](int64_t index) { return extent - 1 - index; });
    const Value first = node.draft.apply(op, {{"x", reversed}}, along);
    return {node.draft.formula(concat(extent - 1, " - first"), {{"first", first}})};
  };
}

/// Before opset 13 the line of a softmax holds all the axes from `axis` on.
Translation softmax_like(Value (*along)(Draft&, const Value&, int64_t)) {
  return [=](const BoundNode& node) -> Values {
    const Value x = node.input(0);
    if (node.version() >= 13) return {along(node.draft, x, node.axis())};
    return {along(node.draft, flattened_at(x, node.axis()), 1).reshape(x.shape())};
  };
}

Value softmax_along(Draft& draft, const Value& x, int64_t axis) {
  return draft.apply("softmax", {{"x", x}}, {{"axis", axis}});
}

Value hardmax_along(Draft& draft, const Value& x, int64_t axis) {
  const Value first = draft.apply("argmax", {{"x", x}}, {{"axis", axis}});
  return draft.formula(concat("onehot(first, ", x.shape()[axis], ", ", axis, ")"),
                       {{"first", first}}, {.dtype = x.dtype()});
}

Values translate_top_k(const BoundNode& node) {
  // An unsorted result may have any order, so no stated one can be checked.
  if (node.has("sorted") && !node.flag("sorted")) node.lacks("unsorted");
  return node.draft.call("top_k", {{"x", node.input(0)}},
                         {{"k", node.has("k") ? Attribute(node.integer("k")) : node.number(1)},
                          {"axis", node.axis()},
                          {"largest", !node.has("largest") || node.flag("largest")}},
                         {{"values"}, {"indices", DType::i64}});
}

Values translate_cumsum(const BoundNode& node) {
  return {node.draft.apply("cumsum", {{"x", node.input(0)}},
                           {{"axis", node.number(1)},
                            {"exclusive", node.flag("exclusive")},
                            {"reverse", node.flag("reverse")}})};
}

}  // namespace

Value log_softmax_along(Draft& draft, const Value& x, int64_t axis) {
  return draft.formula(
      concat("d = x - reduce_max(x, ", axis, "); d - log(reduce_sum(exp(d), ", axis, "))"),
      {{"x", x}});
}

void add_reduction_ops(Translations& all) {
  all["ReduceMax"] = reduction_op("reduce_max");
  all["ReduceMean"] = reduction_op("reduce_mean");
  all["ReduceMin"] = reduction_op("reduce_min");
  all["ReduceSum"] = reduction_op("reduce_sum");
  all["ReduceL1"] = reduction_op("reduce_sum", "abs");
  all["ReduceL2"] = reduction_op("reduce_sum", "square", "sqrt");
  all["ReduceLogSum"] = reduction_op("reduce_sum", "", "log");
  all["ReduceLogSumExp"] = reduction_op("reduce_sum", "exp", "log");
  all["ReduceSumSquare"] = reduction_op("reduce_sum", "square");
  all["ArgMax"] = arg_op("argmax");
  all["ArgMin"] = arg_op("argmin");
  all["Softmax"] = softmax_like(softmax_along);
  all["LogSoftmax"] = softmax_like(log_softmax_along);
  all["Hardmax"] = softmax_like(hardmax_along);
  all["CumSum"] = translate_cumsum;
  all["TopK"] = translate_top_k;
}

}  // namespace assay::importer
