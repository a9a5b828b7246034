#include "harness/runner/suite.hpp"

#include <algorithm>

#include "harness/worker/interrupt.hpp"

namespace assay::harness {

Results run_suite(const std::vector<Case>& cases, Backends& backends,
                  const std::function<Results(const Case&)>& run_case) {
  Results results;
  for (const Case& spec_case : cases) {
    try {
      throw_if_interrupted();
      std::ranges::move(run_case(spec_case), std::back_inserter(results));
    } catch (const Interrupted& interruption) {
      for (Backend& backend : backends.open) {
        results.push_back({.spec_case = &spec_case,
                           .backend = &backend,
                           .verdict = Verdict::not_run,
                           .message = interruption.what()});
      }
    }
  }
  return results;
}

}  // namespace assay::harness
