// Assay's own ops that are chains of simpler ones, as nodes of a Graph.
#include "assay/ops/norm.hpp"
#include "assay/ops/reduction.hpp"
#include "reference/defined/lowering.hpp"

namespace assay::reference::defined {

std::vector<Value> add_norm(Builder& builder, const Problem& problem,
                            const std::vector<Value>& inputs, bool allows_stated_roundings) {
  Problem known{.inputs = problem.inputs};
  std::vector<Value> values = inputs;
  std::vector<Value> outputs(problem.outputs.size());
  for (const auto& [name, formula, may_round_to] : norm_statements(problem)) {
    const std::string text = concat(name, " = ", formula);
    const Tensor result{name, builder.working_type(), expr::shape_of(known, text, name)};
    known.outputs = {result};
    const Value value = add_formula(builder, known, expr::graph_of(known, text), values).front();
    if (const Tensor* output = problem.find(name)) {
      outputs[problem.index_of(name) - inputs.size()] = builder.reshaped(value, output->shape);
    }
    known.outputs.clear();
    known.inputs.push_back(result);
    const bool rounds = allows_stated_roundings && may_round_to;
    values.push_back(rounds ? builder.held_in(value, *may_round_to) : value);
  }
  return outputs;
}

Value add_cross_entropy(Builder& builder, const Problem& problem,
                        const std::vector<Value>& inputs) {
  const DType real = builder.working_type();
  const auto map = [&](const char* function, std::vector<Value> operands) {
    return builder.map(function, std::move(operands), real);
  };
  const auto number = [&](Real value) { return builder.constant(value, real); };
  const auto column = [&](const char* name) {
    return inputs[problem.index_of(name)].with_axes(1, 1);
  };
  const Value& logits = inputs[problem.index_of("logits")];
  const Value labels = column("labels");
  const DType whole = builder.node_of(labels).type;
  const Real ignore_index = problem.attribute<int64_t>("ignore_index");
  const Real smoothing = problem.attribute<double>("label_smoothing");
  const Value is_ignored =
      builder.map("eq", {labels, builder.constant(ignore_index, whole)}, DType::i32);

  // Kernels keep this number for each row, so its rounding is part of the definition.
  const Value peak = builder.extreme("max", logits, {1});
  const Value total = builder.sum(map("exp", {map("sub", {logits, peak})}), {1}, false);
  const Value log_total = map("add", {peak, map("log", {total})});

  if (problem.op == "cross_entropy") {
    const Value place =
        builder.map("select", {is_ignored, builder.constant(0, whole), labels}, whole);
    Value loss = map("sub", {log_total, builder.gather(logits, place, 1, 1)});
    if (smoothing > 0) {
      const Value of_all = map("sub", {log_total, builder.sum(logits, {1}, true)});
      loss = map("add", {map("mul", {loss, number(1 - smoothing)}),
                         map("mul", {of_all, number(smoothing)})});
    }
    return builder.reshaped(map("select", {is_ignored, number(0), loss}), problem["y"].shape);
  }
  Value shares = map("exp", {map("sub", {logits, log_total})});
  if (smoothing > 0) shares = map("sub", {shares, number(smoothing / logits.shape()[1])});
  const Value is_label = builder.map("eq", {builder.iota(logits.shape(), 1), labels}, DType::i32);
  const Value target = map("select", {is_label, number(1 - smoothing), number(0)});
  const Value gradient = map("mul", {map("sub", {shares, target}), column("dy")});
  return map("select", {is_ignored, number(0), gradient});
}

Value add_rope(Builder& builder, const Problem& problem, const std::vector<Value>& inputs) {
  const Value& x = inputs[problem.index_of("x")];
  const int64_t pairs = problem["cos"].shape[1];
  if (pairs == 0 || product(x.shape()) == 0) return x;
  const auto angles = [&](const char* name) {
    Value table = inputs[problem.index_of(name)];
    if (problem.find("positions") == nullptr) {
      table.window.shape[0] = x.shape()[2];
    } else {
      const Value rows = inputs[problem.index_of("positions")].with_axes(2, 1);
      table = builder.gather(table, rows.broadcast({x.shape()[0], x.shape()[2], pairs}), 0, 2)
                  .with_axes(1, 1);
    }
    return builder.held_in(table, problem["x"].dtype);
  };
  const auto elements = [&](int64_t first, int64_t count, int64_t step) {
    Value some = x;
    some.window.offset += first * some.window.strides[3];
    some.window.shape[3] = count;
    some.window.strides[3] *= step;
    return some;
  };
  const auto map = [&](const char* function, const Value& left, const Value& right) {
    return builder.map(function, {left, right}, builder.working_type());
  };
  const bool interleaved = problem.attribute<bool>("interleaved");
  const Value cos = angles("cos"), sin = angles("sin");
  const Value a = elements(0, pairs, interleaved ? 2 : 1);
  const Value b = interleaved ? elements(1, pairs, 2) : elements(pairs, pairs, 1);
  std::vector<Value> parts{map("sub", map("mul", a, cos), map("mul", b, sin)),
                           map("add", map("mul", a, sin), map("mul", b, cos))};
  if (interleaved) {
    const Value woven = builder.concat({parts[0].with_axes(4, 1), parts[1].with_axes(4, 1)}, 4);
    parts = {builder.reshaped(woven, elements(0, 2 * pairs, 1).shape())};
  }
  if (const int64_t rest = x.shape()[3] - 2 * pairs; rest > 0) {
    parts.push_back(elements(2 * pairs, rest, 1));
  }
  return parts.size() == 1 ? parts.front() : builder.concat(parts, 3);
}

Value add_scan(Builder& builder, const Problem& problem, const Value& terms) {
  const Value x = terms.rank() == 0 ? terms.with_axes(0, 1) : terms;
  const int axis = terms.rank() == 0 ? 0 : reduced_axes(problem).front();
  const auto in_order = [&](Value line) {
    if (!problem.attribute<bool>("reverse") || product(line.shape()) == 0) return line;
    line.window.offset += (line.shape()[axis] - 1) * line.window.strides[axis];
    line.window.strides[axis] *= -1;
    return line;
  };
  const DType type = builder.arithmetic_type(builder.node_of(x).type);
  const Value result = builder.along({.kind = Kind::scan,
                                      .function = problem.op == "cumsum" ? "add" : "mul",
                                      .type = type,
                                      .roundings = is_float(type) ? 1 : 0,
                                      .exclusive = problem.attribute<bool>("exclusive")},
                                     in_order(x), {axis}, x.shape()[axis]);
  const Value stored = builder.stored(in_order(result), problem.outputs.front().dtype);
  return terms.rank() == 0 ? builder.reshaped(stored, {}) : stored;
}

}  // namespace assay::reference::defined
