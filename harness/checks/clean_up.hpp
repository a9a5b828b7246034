// Destroying what a plugin has made, which can crash or hang like any other call.
#pragma once

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// Ends a case: destroys its plans and releases its buffers, so that the next case is not blamed
/// for them. Trouble concludes the candidates that caused it.
void clean_up(Candidates& candidates, Backends& backends, const RunOptions& options);

/// Destroys the contexts and ends the workers. Returns a result for each that went wrong.
std::vector<Result> shut_down(Backends& backends, const RunOptions& options);

}  // namespace assay::harness
