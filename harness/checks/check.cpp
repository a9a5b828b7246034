#include "harness/checks/check.hpp"

#include <algorithm>

#include "harness/checks/abi_check.hpp"
#include "harness/checks/listing.hpp"
#include "harness/checks/op_check.hpp"
#include "harness/checks/program/program_check.hpp"
#include "harness/checks/recording.hpp"
#include "harness/checks/timing/case_timer.hpp"

namespace assay::harness {
namespace {

struct CheckByKind {
  const Case& spec_case;
  Backends& backends;
  const RunOptions& options;

  Candidates operator()(const OpCase& /*op*/) const {
    Candidates candidates;
    for (Backend& backend : backends.open) {
      std::ranges::move(list_candidates(spec_case, backend, options, options.all_knobs),
                        std::back_inserter(candidates));
    }
    const OpCheck check(spec_case, backends, options);
    check.check(candidates);
    if (!options.trace) return candidates;
    CaseTimer(check).each(candidates, [](Candidate& candidate, const Sampler& sample) {
      trace_op(candidate, sample(1).front().device);
    });
    return candidates;
  }
  Candidates operator()(const ProgramCase& /*program*/) const {
    return ProgramCheck(spec_case, backends, options).check();
  }
  Candidates operator()(const AbiCase& abi) const { return check_abi(abi, backends, options); }
};

}  // namespace

Candidates check_case(const Case& spec_case, Backends& backends, const RunOptions& options) {
  return std::visit(CheckByKind{spec_case, backends, options}, spec_case.kind);
}

}  // namespace assay::harness
