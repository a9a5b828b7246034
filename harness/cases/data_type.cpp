#include "harness/cases/data_type.hpp"

#include "assay/op.hpp"

namespace assay::harness {

/// An op gives indices and conditions their types, whatever type the case has.
bool is_data_input(const Problem& problem, size_t input) {
  const OpDefinition* op = find_op(problem);
  if (op == nullptr) return true;
  Problem before = problem;
  before.inputs.resize(input);
  before.outputs.clear();
  Tensor probe{.name = problem.inputs[input].name, .dtype = DType::bf16};
  op->suggest_type(before, probe);
  return probe.dtype != DType::i64 && probe.dtype != DType::i32 && probe.dtype != DType::boolean;
}

const Tensor& data_operand(const Problem& problem) {
  size_t operand = 0;
  while (operand < problem.inputs.size() && !is_data_input(problem, operand)) ++operand;
  return problem.operand(operand);
}

}  // namespace assay::harness
