#include "assay/op.hpp"

#include <algorithm>
#include <set>

namespace assay {

/// Generated: calls `define_<file>` for each file in plugin_api/ops.
void define_all(OpRegistry& registry);

const OpRegistry& all_ops() {
  static const OpRegistry registry = [] {
    OpRegistry ops;
    define_all(ops);
    for (auto& [name, op] : ops) {
      if (!op.suggest_type) op.suggest_type = [](const Problem&, Tensor&) {};
    }
    return ops;
  }();
  return registry;
}

const OpDefinition* find_op(std::string_view name) {
  const auto found = all_ops().find(name);
  return found == all_ops().end() ? nullptr : &found->second;
}

const OpDefinition* find_op(const Problem& problem) {
  return problem.definer == Definer::user ? nullptr : find_op(problem.op);
}

Definer definer_of(const Problem& problem, Definer presumed) {
  // The ops of 0.1.0. Any other name may have been a user's before it was Assay's, so this list
  // never grows.
  // clang-format off
  static const std::set<std::string_view> first_ops{
      "abs", "add", "argmax", "argmin", "avg_pool", "avg_pool_backward", "cast", "conv",
      "conv_backward_data", "conv_backward_filter", "copy", "cos", "dequantize", "div", "eq", "erf",
      "exp", "exp2", "expr", "extract", "fill", "gather", "gather_elements",
      "gather_elements_backward", "ge", "gt", "insert", "is_finite", "le", "log", "log2", "lrn",
      "lrn_backward", "lt", "matmul", "max", "max_pool", "max_pool_backward", "min", "mul", "ne",
      "neg", "pow", "quantize", "reciprocal", "reduce_max", "reduce_mean", "reduce_min",
      "reduce_sum", "relu", "rescale", "rsqrt", "safelog", "scatter_elements",
      "scatter_elements_backward", "scatter_slices", "select", "sigmoid", "sigmoid2", "sign", "sin",
      "softmax", "softmax_backward", "softmax_cross_entropy_backward", "sparse_lengths_sum",
      "sparse_lengths_sum_backward", "sqrt", "square", "sub", "tanh", "tanh2", "top_k", "transpose"};
  // clang-format on
  if (problem.definer != Definer::unstated) return problem.definer;
  if (first_ops.contains(problem.op)) return Definer::assay;
  return find_op(problem.op) == nullptr ? Definer::user : presumed;
}

Cost cost_of(const Problem& problem) {
  Cost cost;
  const OpDefinition* op = find_op(problem);
  if (op != nullptr) cost.flops = op->flops(problem);
  for (size_t index = 0; index < problem.operand_count(); ++index) {
    const Tensor& tensor = problem.operand(index);
    const bool read_already = index < problem.inputs.size() && !tensor.alias.empty();
    if (read_already) continue;
    int64_t elements = std::min(tensor.element_count(), tensor.span());
    if (op != nullptr && op->elements_moved) {
      elements = std::min(elements, op->elements_moved(problem, tensor));
    }
    cost.bytes += static_cast<double>(bytes_for(tensor.dtype, elements));
  }
  return cost;
}

}  // namespace assay
