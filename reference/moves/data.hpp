// Data for the ops that move or add whole slices. Indices and lengths are always valid.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference {

/// `extents` are those of the axes that the operand `index` addresses, if there is one.
std::vector<DataSet> data_to_move(const Problem& problem, const Dims& extents = {});
std::vector<DataSet> data_to_add(const Problem& problem, const Dims& extents);

}  // namespace assay::reference
