// The exponential of many numbers, in place.
#pragma once

#include <cmath>

#include "reference/numbers/eigen_kernels.hpp"

namespace assay::reference {

// Each is for checking a narrower type than its own. So that such a type's overflow can be told
// from an infinite argument, a finite one gives a finite result.

/// Many times as fast as std::exp, and within two of its last places. 0 below -700.
inline void exponentials(double* values, int64_t count) {
  fastest_kernels().exponentials(values, count);
}

inline void exponentials(long double* values, int64_t count) {
  for (int64_t at = 0; at < count; ++at) {
    values[at] = std::exp(values[at] > 5000 && std::isfinite(values[at]) ? 5000 : values[at]);
  }
}

}  // namespace assay::reference
