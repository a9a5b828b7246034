// Data for the elementwise functions on plain types.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference {

/// Ordinary values in the function's domain, the type's special values, and the function's own.
std::vector<DataSet> function_data(const Problem& problem);

}  // namespace assay::reference
