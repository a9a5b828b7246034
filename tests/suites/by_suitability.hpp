// The conformance cases in the order in which a slow checker should take them.
#pragma once

#include <cmath>
#include <map>

#include "tests/support/conformance.hpp"

namespace assay::test {

/// Nearest first to the work that has several work-groups and a tail.
inline std::vector<const harness::Case*> cases_by_suitability() {
  constexpr double ideal_work = 20'000;
  std::multimap<double, const harness::Case*> by_distance;
  for (const harness::Case& each : conformance_cases()) {
    const Cost cost = each.cost();
    by_distance.emplace(std::abs(std::log((cost.flops + cost.bytes + 1) / ideal_work)), &each);
  }
  std::vector<const harness::Case*> cases;
  for (const auto& [distance, each] : by_distance) cases.push_back(each);
  return cases;
}

}  // namespace assay::test
