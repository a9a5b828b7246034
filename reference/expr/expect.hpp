// From intervals to what the verdict asks of an output.
#pragma once

#include "assay/ops/expr.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

std::vector<Expected> expect_graph(const Problem& problem, const expr::Graph& graph,
                                   const Inputs& inputs, DataKind kind);
/// What that holds; see Oracle::working_bytes.
double graph_bytes(const Problem& problem, const expr::Graph& graph);

}  // namespace assay::reference
