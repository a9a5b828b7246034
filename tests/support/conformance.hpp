// The cases of the conformance suite, read once.
#pragma once

#include <vector>

#include "harness/cases/load.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {

inline const std::vector<harness::Case>& conformance_cases() {
  static const std::vector<harness::Case> cases = harness::load_specs({spec_path("conformance")});
  return cases;
}

}  // namespace assay::test
