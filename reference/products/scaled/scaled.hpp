// The trials and the bounds of scaled_matmul. docs/ops/narrow.md gives the reasoning.
#pragma once

#include "assay/ops/scaled_matmul.hpp"
#include "reference/oracle.hpp"

namespace assay::reference {

std::vector<DataSet> scaled_product_data(const Problem& problem);

Expected expect_scaled_product(const Problem& problem, const Inputs& inputs, DataKind kind);

}  // namespace assay::reference
