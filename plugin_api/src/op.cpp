#include "assay/op.hpp"

#include <algorithm>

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

Cost cost_of(const Problem& problem) {
  Cost cost;
  const OpDefinition* op = find_op(problem.op);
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
