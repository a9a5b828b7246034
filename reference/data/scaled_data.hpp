// Data for elementwise ops that scale their inputs into the range of their output.
#pragma once

#include <vector>

#include "reference/oracle.hpp"

namespace assay::reference {

/// For an output that is the sum of its inputs, each times `alpha`.
std::vector<DataSet> scaled_data_sets(const Problem& problem, double alpha);

}  // namespace assay::reference
