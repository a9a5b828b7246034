// The data sets of gathers and scatters along an axis.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference::scatter_ops {

std::vector<DataSet> data_sets(const Problem& problem);

}  // namespace assay::reference::scatter_ops
