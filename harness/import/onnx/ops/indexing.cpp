// Gathers, scatters and one-hot encoding.
#include <algorithm>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

Translation gather_op(const std::string& op) {
  return [=](const BoundNode& node) {
    return Values{node.draft.apply(op, {{"x", node.input(0)}, {"index", node.input(1)}},
                                   {{"axis", node.axis()}})};
  };
}

std::string scatter_reduction(const BoundNode& node) {
  const bool reduces = node.has("reduction") && node.text("reduction") != "none";
  return reduces ? node.text("reduction") : "assign";
}

Values translate_scatter_elements(const BoundNode& node) {
  return {node.draft.apply("scatter_elements",
                           {{"x", node.input(0)}, {"index", node.input(1)}, {"src", node.input(2)}},
                           {{"axis", node.axis()}, {"reduce", scatter_reduction(node)}})};
}

/// x and the index of an ND op, with the batch axes and the indexed ones merged into the first.
struct MergedIndexing {
  Value x;
  Value index;  ///< Of one axis.
};

MergedIndexing merged_indexing(const BoundNode& node, int64_t batch_axes) {
  const Value x = node.input(0);
  const Value index = node.input(1);
  node.require(
      batch_axes >= 0 && batch_axes < index.rank() && batch_axes + index.shape().back() <= x.rank(),
      "no more indices than axes");
  const auto indexed = x.shape().begin() + batch_axes;
  const Dims extents(indexed, indexed + index.shape().back());
  Dims strides;
  for (auto extent = extents.begin(); extent != extents.end(); ++extent) {
    strides.push_back(product({extent + 1, extents.end()}));
  }
  const int64_t batches = product({x.shape().begin(), indexed});
  Draft& draft = node.draft;
  if (product(extents) > 0 && !extents.empty())
    draft.limit(index, 0, std::ranges::min(extents) - 1);
  const Value merged = draft.formula(
      concat("reduce_sum(select(i < 0, i + extent, i) * stride, 2) + batch * ", product(extents)),
      {{"extent", draft.integers(extents)},
       {"stride", draft.integers(strides)},
       {"i", index.reshape({batches, -1, std::ssize(extents)})},
       {"batch", aligned_at(draft.integers(counting(0, batches)), 0, 3)}});
  Dims shape(indexed + std::ssize(extents), x.shape().end());
  shape.insert(shape.begin(), batches * product(extents));
  return {x.reshape(shape), merged.reshape({merged.size()})};
}

Values translate_gather_nd(const BoundNode& node) {
  const auto [x, index] =
      merged_indexing(node, node.has("batch_dims") ? node.integer("batch_dims") : 0);
  Dims shape = node.input(1).shape();
  shape.pop_back();
  shape.insert(shape.end(), x.shape().begin() + 1, x.shape().end());
  return {node.draft.apply("gather", {{"x", x}, {"index", index}}).reshape(shape)};
}

Values translate_scatter_nd(const BoundNode& node) {
  const std::string reduction = scatter_reduction(node);
  const auto [x, index] = merged_indexing(node, 0);
  Dims slices = x.shape();
  slices.front() = index.size();
  const Value src = node.input(2).reshape(slices);
  if (reduction == "assign" || reduction == "add") {
    const Value rows = flattened_at(node.input(1), node.input(1).rank() - 1);
    return {node.draft.apply("scatter_slices",
                             {{"x", node.input(0)}, {"index", rows}, {"src", src}},
                             {{"accumulate", reduction == "add"}})};
  }
  const Value spread =
      node.draft.formula("index", {{"index", aligned_at(index, 0, x.rank())}}, {.shape = slices});
  const Value y = node.draft.apply("scatter_elements", {{"x", x}, {"index", spread}, {"src", src}},
                                   {{"axis", int64_t{0}}, {"reduce", reduction}});
  return {y.reshape(node.input(0).shape())};
}

Values translate_one_hot(const BoundNode& node) {
  const Value values = node.input(2);
  node.require(values.size() == 2 && values.rank() == 1, "an off and an on value");
  const Array depth = node.parameter(1);
  node.require(depth.size() == 1 && depth.real(0) >= 1 && depth.real(0) < 0x1p31, "a depth");
  // An index out of range selects nothing, where `onehot` would report it. So this compares.
  const auto classes = static_cast<int64_t>(depth.real(0));
  const Value stated = node.input(0);
  const int64_t axis = node.axis(node.integer("axis"), stated.rank() + 1);
  Dims shape = stated.shape();
  shape.insert(shape.begin() + axis, 1);
  const Value places = node.draft.integers(counting(0, classes));
  return {node.draft.formula(
      concat("i = cast(index, i64); select(select(i < 0, i + ", classes, ", i) == place, on, off)"),
      {{"index", stated.reshape(shape)},
       {"place", aligned_at(places, axis, stated.rank() + 1)},
       {"off", values.slice(0, 0, 1, 1)},
       {"on", values.slice(0, 1, 2, 1)}},
      {.dtype = values.dtype()})};
}

}  // namespace

void add_indexing_ops(Translations& all) {
  all["Gather"] = gather_op("gather");
  all["GatherElements"] = gather_op("gather_elements");
  all["Scatter"] = all["ScatterElements"] = translate_scatter_elements;
  all["GatherND"] = translate_gather_nd;
  all["ScatterND"] = translate_scatter_nd;
  all["OneHot"] = translate_one_hot;
}

}  // namespace assay::importer
