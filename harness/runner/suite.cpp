#include "harness/runner/suite.hpp"

#include <algorithm>

#include "harness/program/program_run.hpp"
#include "harness/runner/case_run.hpp"
#include "harness/worker/interrupt.hpp"

namespace assay::harness {

Results check_case(const Case& spec_case, Backends& backends, const RunOptions& options) {
  if (spec_case.is_program()) return ProgramRun(spec_case, backends, options).check();
  const CaseRun run(spec_case, backends, options);
  Results results;
  for (Backend& backend : backends.open) {
    std::ranges::move(run.candidates(backend, options.all_knobs), std::back_inserter(results));
  }
  run.check(results);
  if (options.trace) run.trace(results);
  return results;
}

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
