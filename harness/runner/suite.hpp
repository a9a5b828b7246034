// The loop over cases that every command shares.
#pragma once

#include <functional>

#include "harness/runner/result.hpp"

namespace assay::harness {

/// Checks every selected algorithm of every backend.
Results check_case(const Case& spec_case, Backends& backends, const RunOptions& options);

/// Gives each case to `run_case`, and returns all results. Once interrupted, the case in progress
/// and those after it are `not_run`.
Results run_suite(const std::vector<Case>& cases, Backends& backends,
                  const std::function<Results(const Case&)>& run_case);

}  // namespace assay::harness
