// From a live run to its record.
#pragma once

#include <vector>

#include "harness/checks/candidate.hpp"
#include "harness/record/run.hpp"

namespace assay::harness {

/// Each candidate's result, with all that describes its case, its backend and its algorithm.
std::vector<Result> results_of(const Candidates& candidates, const RunOptions& options);

/// Sets the lists of backends, with the limits that have been measured so far.
void record_backends(const Backends& backends, const RunOptions& options,
                     EnvironmentRecord& environment);

TracedStep traced_step(std::string name, const Case& op, const Algorithm& algorithm,
                       double seconds);
/// Makes the candidate's op the one step of its trace.
void trace_op(Candidate& candidate, double seconds);

}  // namespace assay::harness
