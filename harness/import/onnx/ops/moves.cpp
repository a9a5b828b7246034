// Cutting, joining and padding.
#include <algorithm>

#include "harness/import/onnx/node.hpp"

namespace assay::importer {
namespace {

Value filled(const BoundNode& node, const Dims& shape, const Attribute& value = int64_t{0}) {
  return node.draft.apply("fill", {}, {{"value", value}},
                          {.dtype = node.input(0).dtype(), .shape = shape});
}

Value extracted(const BoundNode& node, const Value& x, const Dims& offsets, const Dims& shape) {
  return node.draft.apply("extract", {{"x", x}}, {{"offsets", offsets}}, {.shape = shape});
}

Values translate_concat(const BoundNode& node) {
  Values parts{node.input(0)};
  while (parts.size() < node.input_count()) {
    parts.push_back(node.input(parts.size()));
    node.require(parts.back().rank() == parts.front().rank(), "inputs of one rank");
  }
  return {concatenated(node.draft, parts, node.axis())};
}

Values translate_split(const BoundNode& node) {
  const Value x = node.input(0);
  const int64_t axis = node.axis();
  node.ignore("num_outputs");
  const auto parts = static_cast<int64_t>(node.output_count());
  Dims shape = x.shape();
  Dims offsets(shape.size());
  Values results;
  Dims even(parts, ceil_div(shape[axis], parts));
  even.back() = shape[axis] - (parts - 1) * even.back();
  for (const int64_t extent : node.list("split", 1, even)) {
    shape[axis] = extent;
    results.push_back(extracted(node, x, offsets, shape));
    offsets[axis] += extent;
  }
  return results;
}

Values translate_slice(const BoundNode& node) {
  const Dims starts = node.list("starts", 1);
  const Dims ends = node.list("ends", 2);
  const Dims axes = node.list("axes", 3, counting(0, std::ssize(starts)));
  const Dims steps = node.list("steps", 4, Dims(starts.size(), 1));
  node.require(ends.size() == starts.size() && axes.size() == starts.size() &&
                   steps.size() == starts.size() && std::ranges::count(steps, 0) == 0,
               "an end, an axis and a step for each start");
  Value x = node.input(0);
  Dims offsets(x.rank());
  Dims shape = x.shape();
  for (size_t index = 0; index < starts.size(); ++index) {
    const int64_t axis = node.axis(axes[index], x.rank());
    const int64_t extent = shape[axis];
    const int64_t step = std::clamp(steps[index], -extent - 1, extent + 1);
    const int64_t back = step < 0 ? 1 : 0;
    const auto place = [&](int64_t stated, int64_t least) {
      return std::min(std::max(stated < 0 ? stated + extent : stated, least), extent - back);
    };
    const int64_t begin = place(starts[index], 0);
    const int64_t end = place(ends[index], -back);
    shape[axis] =
        ceil_div(std::max<int64_t>(step < 0 ? begin - end : end - begin, 0), std::abs(step));
    if (step == 1) {
      offsets[axis] = begin;
    } else {
      x = picked_along(node, x, axis, shape[axis], [&](int64_t at) { return begin + at * step; });
    }
  }
  return {extracted(node, x, offsets, shape)};
}

Values translate_tile(const BoundNode& node) {
  Value y = node.input(0);
  if (node.version() < 6) node.lacks("before opset 6");
  const Dims repeats = node.list("repeats", 1);
  node.require(std::ssize(repeats) == y.rank(), "a count for each axis");
  for (int64_t axis = 0; axis < y.rank(); ++axis) {
    if (repeats[axis] == 1) continue;
    Dims shape = y.shape();
    shape[axis] *= repeats[axis];
    y = node.draft.apply("insert", {{"x", filled(node, shape)}, {"src", y}},
                         {{"offsets", int64_t{0}}, {"count", repeats[axis]}, {"axis", axis}});
  }
  return {y};
}

/// Cuts off what negative pads call for, which makes them 0.
Value cropped(const BoundNode& node, const Value& x, Dims& pads) {
  Dims skipped;
  Dims kept;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    skipped.push_back(std::max<int64_t>(-pads[axis], 0));
    kept.push_back(x.shape()[axis] - skipped.back() + std::min<int64_t>(pads[x.rank() + axis], 0));
  }
  for (int64_t& pad : pads) pad = std::max<int64_t>(pad, 0);
  return kept == x.shape() ? x : extracted(node, x, skipped, kept);
}

Value padded_with_constant(const BoundNode& node, const Value& x, const Dims& pads) {
  const Dims offsets(pads.begin(), pads.begin() + x.rank());
  Dims shape = x.shape();
  for (int64_t axis = 0; axis < x.rank(); ++axis) shape[axis] += pads[axis] + pads[x.rank() + axis];
  const Attribute value = node.has("value")   ? Attribute(node.real("value"))
                          : node.has_input(2) ? node.number(2)
                                              : Attribute(int64_t{0});
  return node.draft.apply("insert", {{"x", filled(node, shape, value)}, {"src", x}},
                          {{"offsets", offsets}});
}

/// Those before each axis, and then those after.
Dims pads_of_all_axes(const BoundNode& node, int64_t rank) {
  const Dims stated = node.list("pads", 1);
  const Dims axes = node.list("axes", 3, counting(0, rank));
  node.require(stated.size() == 2 * axes.size(), "two pads for each axis");
  Dims pads(2 * rank);
  for (size_t index = 0; index < stated.size(); ++index) {
    pads[node.axis(axes[index % axes.size()], rank) + (index < axes.size() ? 0 : rank)] =
        stated[index];
  }
  return pads;
}

Values translate_pad(const BoundNode& node) {
  Dims pads = pads_of_all_axes(node, node.input(0).rank());
  Value x = cropped(node, node.input(0), pads);
  const std::string& mode = node.text("mode");
  if (mode == "constant") return {padded_with_constant(node, x, pads)};
  if (mode != "edge" && mode != "reflect" && mode != "wrap") node.lacks("with the mode " + mode);
  node.require(x.size() > 0, "data to pad with");
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    const int64_t last = x.shape()[axis] - 1;
    const int64_t after = pads[x.rank() + axis];
    if (pads[axis] == 0 && after == 0) continue;
    x = picked_along(node, x, axis, pads[axis] + last + 1 + after, [&](int64_t index) {
      const int64_t place = index - pads[axis];
      if (mode == "wrap") return (place % (last + 1) + last + 1) % (last + 1);
      if (mode == "edge" || last == 0) return std::clamp<int64_t>(place, 0, last);
      return last - std::abs(last - std::abs(place) % (2 * last));
    });
  }
  return {x};
}

Values translate_trilu(const BoundNode& node) {
  const Value x = node.input(0);
  node.require(x.rank() >= 2, "a matrix");
  const Dims diagonal = node.list("k", 1, {0});
  node.require(diagonal.size() == 1, "one k");
  return {node.draft.formula(concat("select(iota(x, -1) - iota(x, -2) ",
                                    node.flag("upper") ? ">= " : "<= ", diagonal[0], ", x, 0)"),
                             {{"x", x}}, {.dtype = x.dtype()})};
}

}  // namespace

Value concatenated(Draft& draft, const Values& parts, int64_t axis) {
  Dims shape = parts.front().shape();
  for (size_t index = 1; index < parts.size(); ++index) shape[axis] += parts[index].shape()[axis];
  Value y = draft.apply("fill", {}, {{"value", int64_t{0}}},
                        {.dtype = parts.front().dtype(), .shape = shape});
  Dims offsets(shape.size());
  for (const Value& part : parts) {
    y = draft.apply("insert", {{"x", y}, {"src", part}}, {{"offsets", offsets}});
    offsets[axis] += part.shape()[axis];
  }
  return y;
}

Value picked_along(const BoundNode& node, const Value& x, int64_t axis, int64_t count,
                   const std::function<int64_t(int64_t)>& source) {
  Dims indices = counting(0, count);
  for (int64_t& index : indices) index = source(index);
  return node.draft.apply("gather", {{"x", x}, {"index", node.draft.integers(indices)}},
                          {{"axis", axis}});
}

void add_move_ops(Translations& all) {
  all["Concat"] = translate_concat;
  all["Split"] = translate_split;
  all["Slice"] = translate_slice;
  all["Tile"] = translate_tile;
  all["Pad"] = translate_pad;
  all["Trilu"] = translate_trilu;
}

}  // namespace assay::importer
