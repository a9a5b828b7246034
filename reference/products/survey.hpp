// One pass over a factor, for the facts that bounds depend on.
#pragma once

#include "reference/arrays/array.hpp"

namespace assay::reference {

struct Survey {
  double largest = 0;            ///< Finite magnitude.
  double least = infinity;       ///< Magnitude, but for zeros.
  double largest_subnormal = 0;  ///< 0 if there is none.
  double min_normal = 0;         ///< Of the factor's type.
  bool has_zero = false;
  bool has_non_finite = false;
  bool has_fraction = false;
};

Survey survey_floats(const Array& array);

}  // namespace assay::reference
