// From a formula, or from the steps of a program, to a Graph.
#pragma once

#include "assay/ops/expr.hpp"
#include "assay/program.hpp"
#include "reference/defined/builder.hpp"

namespace assay::reference::defined {

/// `narrows` is as for Builder. Both refuse what they cannot evaluate.
Graph lower_formula(const Problem& problem, const expr::Graph& formula, bool narrows);
Graph lower_steps(const Problem& problem, const host::Program& program, bool narrows);

/// The type that the case is "in": that of its first float operand.
DType case_type(const Problem& problem);
/// Adds a formula's nodes, and returns a value for each output of `problem`.
std::vector<Value> add_formula(Builder& builder, const Problem& problem, const expr::Graph& formula,
                               const std::vector<Value>& inputs);
/// Adds the nodes of a `max_pool` or an `avg_pool` of floats, and returns its `y`.
Value add_pool(Builder& builder, const Problem& step, const Value& x);

// These add Assay's ops of those names. `inputs` are in the problem's order.

/// With `allows_stated_roundings`, a kernel may round where the norm's statements say so.
std::vector<Value> add_norm(Builder& builder, const Problem& problem,
                            const std::vector<Value>& inputs, bool allows_stated_roundings);
Value add_cross_entropy(Builder& builder, const Problem& problem, const std::vector<Value>& inputs);
Value add_rope(Builder& builder, const Problem& problem, const std::vector<Value>& inputs);
/// cumsum or cumprod.
Value add_scan(Builder& builder, const Problem& problem, const Value& terms);

}  // namespace assay::reference::defined
