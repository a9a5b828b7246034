#include "reference/defined/defined_op.hpp"

#include "reference/defined/analysis.hpp"
#include "reference/defined/data.hpp"
#include "reference/defined/expect.hpp"
#include "reference/defined/lowering.hpp"

namespace assay::reference {
namespace {

Oracle oracle_of(defined::Graph lowered) {
  const auto graph = std::make_shared<const defined::Graph>(std::move(lowered));
  return {[graph](const Problem& problem) { return defined::data_sets_of(problem, graph); },
          [graph](const Problem& problem, const Inputs& inputs, DataKind kind) {
            return defined::expect_outputs(problem, graph, inputs, kind);
          },
          [graph](const Problem& problem) { return defined::working_bytes(problem, *graph); },
          nullptr, defined::combination_in(*graph)};
}

}  // namespace

Oracle formula_oracle(const Problem& problem, std::string_view formula,
                      Intermediates intermediates) {
  return graph_oracle(problem, expr::graph_of(problem, formula), intermediates);
}

Oracle graph_oracle(const Problem& problem, const expr::Graph& formula,
                    Intermediates intermediates) {
  return oracle_of(
      defined::lower_formula(problem, formula, intermediates == Intermediates::case_type));
}

Oracle steps_oracle(const Problem& problem, const host::Program& program,
                    Intermediates intermediates) {
  return oracle_of(
      defined::lower_steps(problem, program, intermediates == Intermediates::case_type));
}

}  // namespace assay::reference
