// Data for fused expressions.
#pragma once

#include "assay/ops/expr.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

std::vector<DataSet> expression_data(const Problem& problem, const expr::Graph& graph);

}  // namespace assay::reference
