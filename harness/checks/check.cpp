#include "harness/checks/check.hpp"

#include <algorithm>

#include "harness/checks/abi_check.hpp"
#include "harness/checks/clean_up.hpp"
#include "harness/checks/listing.hpp"
#include "harness/checks/op_check.hpp"
#include "harness/checks/program/program_check.hpp"
#include "harness/checks/recording.hpp"
#include "harness/checks/timing/timer.hpp"

namespace assay::harness {
namespace {

struct CheckByKind {
  const Case& spec_case;
  Backends& backends;
  const RunOptions& options;

  void trace(Candidates& candidates) const {
    if (spec_case.expected_fault != Status::ok ||
        std::ranges::none_of(candidates, &Candidate::passed))
      return;
    Workload workload = op_workload(spec_case, options);
    Timer timer(workload, backends, options);
    for (Candidate& candidate : candidates) {
      attempt(candidate, [&] {
        for (const Sample& sample : timer.measure(candidate, 1))
          trace_op(candidate, sample.seconds);
      });
    }
  }

  Candidates operator()(const OpCase& /*op*/) const {
    Candidates candidates;
    for (Backend& backend : backends.open) {
      std::ranges::move(list_candidates(spec_case, backend, options, options.all_knobs),
                        std::back_inserter(candidates));
    }
    OpCheck(spec_case, backends, options).check(candidates);
    if (options.trace) trace(candidates);
    return candidates;
  }
  Candidates operator()(const ProgramCase& /*program*/) const {
    return ProgramCheck(spec_case, backends, options).check();
  }
  Candidates operator()(const AbiCase& abi) const { return check_abi(abi, backends, options); }
};

}  // namespace

Candidates check_case(const Case& spec_case, Backends& backends, const RunOptions& options) {
  Candidates candidates = std::visit(CheckByKind{spec_case, backends, options}, spec_case.kind);
  clean_up(candidates, backends, options);
  return candidates;
}

}  // namespace assay::harness
