// One output against what the reference expects of it.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/bounds/expected.hpp"

namespace assay::harness {

struct Comparison {
  int64_t wrong = 0;  ///< Elements out of bounds.
  int64_t worst = 0;  ///< The first of those with the largest error ratio.
  double error_ratio = 0;
};

Comparison compare(const reference::Expected& expected, const reference::Array& got,
                   const Contract& contract);

/// Of the bits of `array`, and of the arrays that `before` is the digest of.
uint64_t digest_of(const reference::Array& array, uint64_t before = 0);
uint64_t digest_of(const std::vector<reference::Array>& arrays);

}  // namespace assay::harness
