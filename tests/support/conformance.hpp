// The cases of the conformance suite, read once.
#pragma once

#include <vector>

#include "harness/cases/load.hpp"
#include "tests/support/paths.hpp"

namespace assay::test {

/// A program counts as its steps.
inline const std::vector<harness::Case>& conformance_cases() {
  static const std::vector<harness::Case> cases = [] {
    std::vector<harness::Case> all;
    for (const harness::Case& each : harness::load_specs({spec_path("conformance")})) {
      all.insert(all.end(), each.operations().begin(), each.operations().end());
    }
    return all;
  }();
  return cases;
}

}  // namespace assay::test
