// One output against what the reference expects of it.
#pragma once

#include <cstdint>

#include "reference/bounds/expected.hpp"

namespace assay::harness {

struct Comparison {
  int64_t wrong = 0;  ///< Elements out of bounds.
  int64_t worst = 0;  ///< The first of those with the largest error ratio.
  double error_ratio = 0;
};

Comparison compare(const reference::Expected& expected, const reference::Array& got,
                   const Contract& contract);

uint64_t digest_of(const reference::Array& array);

}  // namespace assay::harness
