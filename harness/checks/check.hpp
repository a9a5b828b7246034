// What `assay run` does with a case, whatever its kind.
#pragma once

#include "harness/checks/candidate.hpp"

namespace assay::harness {

/// Checks every selected algorithm of every backend.
Candidates check_case(const Case& spec_case, Backends& backends, const RunOptions& options);

}  // namespace assay::harness
