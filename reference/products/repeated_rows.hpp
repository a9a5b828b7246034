// A large product is checked in full against a small reference, if its first factor has few
// distinct rows. A row is a slice along the first axis: for a convolution, an image.
#pragma once

#include "reference/products/bilinear.hpp"

namespace assay::reference {

/// Where the problem is large, has each data set draw the rows of its first factor from a few.
void repeat_rows(const Problem& problem, const Bilinear& form, std::vector<DataSet>& sets);

/// `expect_sums`, which works out each distinct row of a large problem once.
Expected expect_distinct_rows(const Problem& problem, Bilinear (*form_of)(const Problem&),
                              const Inputs& inputs, DataKind kind);

}  // namespace assay::reference
