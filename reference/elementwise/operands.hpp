// The inputs of an elementwise op, as each element of y sees them.
#pragma once

#include "reference/arrays/operand.hpp"

namespace assay::reference {

struct BroadcastOperand {
  Operand operand;
  BroadcastIndex source;  ///< From an index of y.
};

/// In the order of the op's definition, whatever that of the problem.
inline std::vector<BroadcastOperand> broadcast_operands(const Problem& problem,
                                                        const Inputs& inputs) {
  std::vector<BroadcastOperand> operands;
  for (const char* name : {"cond", "x", "a", "b"}) {
    if (const Tensor* tensor = problem.find(name)) {
      operands.push_back({{problem, inputs, name}, {tensor->shape, problem["y"].shape}});
    }
  }
  return operands;
}

}  // namespace assay::reference
