// The trials of attention and of its gradient.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference::attention {

std::vector<DataSet> data_sets(const Problem& problem);

}  // namespace assay::reference::attention
