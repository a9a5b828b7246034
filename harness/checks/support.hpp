// Asking backends what they can do, with real problems.
#pragma once

#include <vector>

#include "harness/checks/candidate.hpp"
#include "harness/record/support.hpp"

namespace assay::harness {

/// Lists the algorithms for every operation of the cases. Nothing is built or run.
SupportMatrix survey_support(const std::vector<Case>& cases, Backends& backends,
                             const RunOptions& options);

}  // namespace assay::harness
