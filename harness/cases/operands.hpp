// The inputs and outputs of a case.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "assay/op.hpp"
#include "harness/cases/node.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

/// Operands that a program has described already, by the op's names for them.
using BoundOperands = std::map<std::string, Tensor>;

/// Adds the operands to a problem that has its attributes, resolves it, and returns their data.
/// Throws SpecError, or an Error whose subject is the operand at fault.
std::vector<OperandData> read_operands(const Node& keys, const OpDefinition& op,
                                       const BoundOperands& bound, Problem& problem);

/// A tensor that is no op's operand, with the defaults of the case in `keys`. Throws SpecError.
std::pair<Tensor, OperandData> read_lone_tensor(const Node& keys, const std::string& name,
                                                const NodePtr& description);

}  // namespace assay::harness
