// add, sub, mul, div, min, max and relu on quantized operands.
#pragma once

#include "reference/oracle.hpp"

namespace assay::reference {

std::vector<DataSet> quantized_function_data(const Problem& problem);
Expected expect_quantized_function(const Problem& problem, const Inputs& inputs);

}  // namespace assay::reference
