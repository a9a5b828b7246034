#include "harness/checks/support.hpp"

#include "harness/cases/data_type.hpp"

namespace assay::harness {
namespace {

void ask_backend(const Case& spec_case, const Problem& problem, Backend& backend,
                 const RunOptions& options, Support& support) {
  Candidate answer{.spec_case = &spec_case, .backend = &backend};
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
    support.reason = concat(spec_case.id, ": ", answer.result.status, ": ", answer.result.message);
  }
}

}  // namespace

SupportMatrix survey_support(const std::vector<Case>& cases, Backends& backends,
                             const RunOptions& options) {
  SupportMatrix matrix;
  for (const Case& spec_case : cases) {
    for (const Case& operation : spec_case.operations()) {
      const Problem& problem = operation.problem;
      const Tensor& data = data_operand(problem);
      std::vector<Support>& cell =
          matrix[{problem.op, {data.dtype, data.quantization.has_value()}}];
      cell.resize(backends.open.size());
      for (size_t backend = 0; backend < cell.size(); ++backend) {
        ask_backend(spec_case, problem, backends.open[backend], options, cell[backend]);
      }
    }
  }
  return matrix;
}

}  // namespace assay::harness
