// The inputs and outputs of a case.
#pragma once

#include <vector>

#include "assay/op.hpp"
#include "harness/spec/node.hpp"
#include "harness/verdict/examination.hpp"

namespace assay::harness {

/// Adds the operands to a problem that has its attributes, resolves it, and returns their data.
/// Throws SpecError, or an Error whose subject is the operand at fault.
std::vector<OperandData> read_operands(const Node& keys, const OpDefinition& op, Problem& problem);

}  // namespace assay::harness
