#include "harness/runner/support.hpp"

#include "harness/runner/case_run.hpp"

namespace assay::harness {
namespace {

/// An op gives indices and conditions their types, whatever type the case has.
bool is_data_input(const Problem& problem, size_t input) {
  const OpDefinition* op = find_op(problem.op);
  if (op == nullptr) return true;
  Problem before = problem;
  before.inputs.resize(input);
  before.outputs.clear();
  Tensor probe{.name = problem.inputs[input].name, .dtype = DType::bf16};
  op->suggest_type(before, probe);
  return probe.dtype != DType::i64 && probe.dtype != DType::boolean;
}

void ask_backend(const Case& spec_case, const Problem& problem, Backend& backend,
                 const RunOptions& options, Support& support) {
  Result answer{.spec_case = &spec_case, .backend = &backend};
  attempt(answer, [&] {
    backend.worker->set_problem(problem);
    const Query query{.no_vendor = options.no_vendor, .deterministic = options.deterministic};
    for (const Algorithm& found : backend.worker->algorithms(query, timeout_for(answer, options))) {
      support.algorithms.insert(found.name);
    }
  });
  ++support.problems;
  if (answer.passed()) {
    ++support.supported;
  } else if (support.reason.empty()) {
    support.reason = concat(spec_case.id, ": ", answer.verdict, ": ", answer.message);
  }
}

}  // namespace

DataType data_type_of(const Problem& problem) {
  size_t operand = 0;
  while (operand < problem.inputs.size() && !is_data_input(problem, operand)) ++operand;
  const Tensor& data = problem.operand(operand);
  return {data.dtype, data.quantization.has_value()};
}

SupportMatrix survey_support(const std::vector<Case>& cases, Backends& backends,
                             const RunOptions& options) {
  SupportMatrix matrix;
  for (const Case& spec_case : cases) {
    for (const Problem* problem : spec_case.operations()) {
      std::vector<Support>& cell = matrix[{problem->op, data_type_of(*problem)}];
      cell.resize(backends.open.size());
      for (size_t backend = 0; backend < cell.size(); ++backend) {
        ask_backend(spec_case, *problem, backends.open[backend], options, cell[backend]);
      }
    }
  }
  return matrix;
}

}  // namespace assay::harness
