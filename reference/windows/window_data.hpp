// Data for the ops that work on windows.
#pragma once

#include <vector>

#include "reference/oracle.hpp"

namespace assay::reference {

/// Of `max_pool`, `avg_pool` or their gradients.
std::vector<DataSet> pool_data_sets(const Problem& problem);
/// Of `lrn` or its gradient.
std::vector<DataSet> lrn_data_sets(const Problem& problem);

}  // namespace assay::reference
