// expr: the graph is evaluated element by element, with an interval carried through it.
#include "reference/expr/data.hpp"
#include "reference/expr/expect.hpp"

namespace assay::reference {

void define_expr(OracleRegistry& registry) {
  registry["expr"] = {
      [](const Problem& problem) { return expression_data(problem, expr::graph_of(problem)); },
      [](const Problem& problem, const Inputs& inputs, DataKind kind) {
        return expect_graph(problem, expr::graph_of(problem), inputs, kind);
      },
      [](const Problem& problem) { return graph_bytes(problem, expr::graph_of(problem)); }};
}

}  // namespace assay::reference
