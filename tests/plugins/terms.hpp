// The terms of each output, straight from the definitions of matmul and conv.
#pragma once

#include <functional>
#include <vector>

#include "assay/problem.hpp"

namespace assay::test {

/// Logical row-major indices of the two factors.
struct TermIndex {
  int64_t a;  ///< -1 in the padding.
  int64_t b;
};

/// From the coordinates of an output.
using TermLister = std::function<std::vector<TermIndex>(const Dims& at)>;
TermLister term_lister(const Problem& problem);

/// The row-major index of `at` in `shape`, which broadcasts to it.
int64_t broadcast_index(const Dims& shape, const Dims& at);

}  // namespace assay::test
