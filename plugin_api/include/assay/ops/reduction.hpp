// The axes that a reduction, a softmax or top_k works along.
#pragma once

#include <vector>

#include "assay/problem.hpp"

namespace assay {

/// From `axes` or `axis`: ascending and not negative. Empty for inputs of rank 0.
std::vector<int> reduced_axes(const Problem& problem);

}  // namespace assay
