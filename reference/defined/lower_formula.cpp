#include "reference/defined/analysis.hpp"
#include "reference/defined/lowering.hpp"

namespace assay::reference::defined {
namespace {

class FormulaLowering {
 public:
  FormulaLowering(Builder& builder, const expr::Graph& formula, const std::vector<Value>& inputs)
      : builder_(builder), formula_(formula), inputs_(inputs) {
    for (const expr::Node& node : formula.nodes)
      values_.push_back(lower(node).broadcast(node.shape));
  }
  const Value& value(int node) const { return values_[node]; }

 private:
  Value lower(const expr::Node& node) {
    std::vector<Value> operands;
    for (const int operand : node.operands) operands.push_back(values_[operand]);
    switch (node.kind) {
      case expr::Kind::input: return inputs_[node.input];
      case expr::Kind::constant:
        return builder_.constant(std::visit([](auto stated) { return static_cast<Real>(stated); },
                                            formula_.constants[node.constant]),
                                 node.type);
      case expr::Kind::iota: return builder_.iota(node.shape, node.axis);
      case expr::Kind::take: return take(inputs_[node.input], inputs_[node.index], node.axis);
      case expr::Kind::onehot: return onehot(node);
      case expr::Kind::rand: return rand(node);
      case expr::Kind::cast: return builder_.cast(operands.front(), node.dtype);
      case expr::Kind::map: return builder_.map(node.function, operands, node.type);
      case expr::Kind::reduce: break;
    }
    if (node.function == "reduce_sum" || node.function == "reduce_mean") {
      return builder_.sum(operands.front(), formula_.reduced_axes, node.function == "reduce_mean");
    }
    return builder_.extreme(node.function, operands.front(), formula_.reduced_axes);
  }

  Value take(const Value& x, const Value& index, int axis) {
    Dims shape = x.shape();
    shape.insert(shape.erase(shape.begin() + axis), index.shape().begin(), index.shape().end());
    const Value spread = index.with_axes(index.rank(), x.rank() - 1 - axis).broadcast(shape);
    return builder_.gather(x, spread, axis, index.rank());
  }

  /// Looking the index up among the positions checks it, and counts a negative one from the end.
  Value onehot(const expr::Node& node) {
    const Value hot = take(builder_.iota({node.extent}, 0), inputs_[node.index], 0);
    Dims shape(hot.rank() + 1, 1);
    shape[node.axis] = node.extent;
    return builder_.map("eq", {hot.with_axes(node.axis, 1), builder_.iota(shape, node.axis)},
                        DType::i32);
  }

  Value rand(const expr::Node& node) {
    Node draws{.kind = Kind::rand,
               .size = product(node.shape),
               .type = node.type,
               .index = static_cast<int>(node.site),
               .constant = static_cast<Real>(formula_.seed)};
    if (formula_.seed_input >= 0) {
      const Node& seed = builder_.node_of(inputs_[formula_.seed_input]);
      if (seed.kind != Kind::input) refuse("seed", "the seed must be an input of the case");
      draws.operands = {inputs_[formula_.seed_input].node};
    }
    return Value::of(builder_.add(std::move(draws)), node.shape);
  }

  Builder& builder_;
  const expr::Graph& formula_;
  const std::vector<Value>& inputs_;
  std::vector<Value> values_;
};

}  // namespace

DType case_type(const Problem& problem) {
  for (size_t operand = 0; operand < problem.operand_count(); ++operand) {
    // No kernel computes in an 8-bit float.
    const DType dtype = problem.operand(operand).dtype;
    if (is_float(dtype) && !is_fp8(dtype)) return dtype;
  }
  return DType::f32;
}

std::vector<Value> add_formula(Builder& builder, const Problem& problem, const expr::Graph& formula,
                               const std::vector<Value>& inputs) {
  const FormulaLowering lowering(builder, formula, inputs);
  std::vector<Value> outputs;
  for (const Tensor& output : problem.outputs) {
    Value value = lowering.value(formula.outputs[outputs.size()].node);
    // The axes that only pad it to the formula's rank.
    const int padding = value.rank() - output.rank();
    value.window.shape.erase(value.window.shape.begin(), value.window.shape.begin() + padding);
    value.window.strides.erase(value.window.strides.begin(),
                               value.window.strides.begin() + padding);
    outputs.push_back(builder.stored(value, output.dtype).broadcast(output.shape));
  }
  return outputs;
}

Graph lower_formula(const Problem& problem, const expr::Graph& formula, bool narrows) {
  Builder builder(narrows);
  builder.set_types(formula.float_type, case_type(problem));
  std::vector<Value> inputs;
  for (const Tensor& input : problem.inputs) {
    const Value value = builder.input(static_cast<int>(inputs.size()), input);
    inputs.push_back(narrows ? builder.held_in(value, case_type(problem)) : value);
  }
  return finish_graph(builder, problem, add_formula(builder, problem, formula, inputs));
}

}  // namespace assay::reference::defined
