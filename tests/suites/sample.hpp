// The part of a suite that a CPU checks by default, where each kernel takes most of a second to
// build.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/cases/case.hpp"
#include "tests/suites/typical_devices.hpp"

namespace assay::test {

/// Cases that reach each algorithm of each op, and each kernel on each type; then all the others
/// that need no further build.
inline std::set<std::string> sample_of(const std::vector<harness::Case>& cases) {
  std::set<std::string> ids;
  std::set<std::string> reached;
  std::set<std::string> built;
  for (const bool adds_builds : {true, false}) {
    for (const harness::Case& each : cases) {
      std::set<std::string> texts;
      bool reaches_more = false;
      for (const harness::Case& operation : each.operations()) {
        const Problem* problem = &operation.problem;
        const std::string dtype = to_string(problem->operand(0).dtype);
        for (const backend::Recipe& recipe : typical_devices().at("cpu").recipes(*problem)) {
          reaches_more |= reached.insert(problem->op + " " + recipe.algorithm.name).second;
          for (const backend::Launch& launch : recipe.launches) {
            reaches_more |= reached.insert(launch.kernel.entry + " " + dtype).second;
            texts.insert(launch.kernel.text(Runtime::opencl));
          }
        }
      }
      if (adds_builds ? reaches_more : std::ranges::includes(built, texts)) {
        ids.insert(each.id);
        built.merge(texts);
      }
    }
  }
  return ids;
}

}  // namespace assay::test
